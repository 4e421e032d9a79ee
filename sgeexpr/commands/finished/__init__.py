"""The parts of qacct: which records pass, how one is shown, and how many are summed."""
