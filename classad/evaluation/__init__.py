"""Trees to values: compile to `closures`, `evaluate` them, or `flatten` a tree part of the way."""
