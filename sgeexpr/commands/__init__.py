"""What Grid Engine's own commands would print, worked out from a dump.

A command's module has `GRAMMAR`, the options that it takes, and `answer(options, cluster) -> Answer`.
"""
