"""The macro language that configuration and submit files share. No command that a file names is run."""
