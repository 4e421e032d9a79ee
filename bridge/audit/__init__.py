"""Where a site's jobs run now, and where they would run after the move.

`sources` reads the requests, and `comparison` puts each to both schedulers; `matchmaking` is HTCondor's side
of that. `findings` holds the result, which `report` presents.
"""
