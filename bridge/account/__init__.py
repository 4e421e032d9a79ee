"""What became of each option. The codes are in `placing` (where a job runs) and `running` (how it runs)."""

from bridge.account.entries import Entry, Fate, Outcome, in_order

__all__ = ["Entry", "Fate", "Outcome", "in_order"]
