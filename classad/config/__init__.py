"""HTCondor's configuration: its settings, their defaults, and the slots that it gives a machine."""
