"""What a change to a cluster does."""
