"""A job's hold, release and remove policy: what it decides now, and what it does over time."""
