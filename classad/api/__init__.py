"""The Python interface of HTCondor's `classad2` and `classad` modules, as a thin layer over the core."""
