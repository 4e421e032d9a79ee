"""Configuration files as slot ads, and submit files as job ads. No command named in one is ever run."""
