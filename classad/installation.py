"""Notice when another distribution has put its own `classad` files among ours."""

import os

_FOREIGN = {
    "htcondor 24 or older": ("classad.cp", "classad.so", "classad.pyd"),
    "the `classad` distribution": ("_grammar.py", "_base_expression.py", "_primitives.py"),
}


def check_installation(folder: str) -> None:
    """Raise `ImportError` if `folder` holds files of another package called `classad`."""
    names = os.listdir(folder) if os.path.isdir(folder) else []  # it may be inside a zip file
    for owner, prefixes in _FOREIGN.items():
        found = sorted(name for name in names if name.startswith(prefixes))
        if found:
            raise ImportError(
                f"{folder} mixes sgeexpr's files with those of {owner} ({found[0]}): both install a package "
                "called `classad`. Give sgeexpr an environment of its own, or else uninstall the other "
                "and install sgeexpr again. htcondor 25 and later does not clash."
            )
