"""What both targets share in placing a job: its `shape`, the `shared` options, and the `result`."""
