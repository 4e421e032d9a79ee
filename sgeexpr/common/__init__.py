"""What all three packages need: diagnostics and their formats, the command frame, and files."""
