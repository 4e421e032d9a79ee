"""Files of ads. Each format's module has `read` and `write`, which stream the entries of ads."""
