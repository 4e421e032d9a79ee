"""Cores, memory, GPUs and time, apart from the names that a site gives them.

`totals` reads them off a request, `requesting` writes the request that books them on a cluster, and
`description` tells a user how a cluster asks for them.
"""
