"""Find mistakes in submit files, configuration and ads. `run` is the way in, and `codes` lists them all."""
