"""Which hosts and queue instances meet a condition."""
