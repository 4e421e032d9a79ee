"""A cluster as plain dicts and lists: `reading` takes them, and `writing` makes them."""
