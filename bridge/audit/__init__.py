"""Where a site's jobs run now, and where they would run after the move.

`sources` reads the requests, `slots` the pool, and `comparison` puts each request to both schedulers, in
`batches`. `findings` holds the result, which `text` and `page` present.
"""
