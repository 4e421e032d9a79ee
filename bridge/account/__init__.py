"""What became of each option. `entries` are the lines of that account, and `outcomes` their codes."""

from bridge.account.entries import Entry, Fate, Outcome, in_order

__all__ = ["Entry", "Fate", "Outcome", "in_order"]
