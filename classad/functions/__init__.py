"""The built-in functions, one module for each family. Importing a module declares its functions."""

from classad.functions import (  # noqa: F401
    control,
    jobs,
    kinds,
    lists,
    numbers,
    patterns,
    string_lists,
    strings,
    times,
    versions,
)
