"""Notice when another distribution has put its own `classad` files among ours."""

import os

_REINSTALL = "reinstall sgeexpr with --force-reinstall"
_FOREIGN = {
    "htcondor 24 or older": ("classad.cp", "classad.so", "classad.pyd"),
    "the `classad` distribution": ("_grammar.py", "_base_expression.py", "_primitives.py"),
}


def check_installation(folder: str) -> None:
    """Raise `ImportError` if `folder` holds files of another package called `classad`, or once did."""
    names = os.listdir(folder) if os.path.isdir(folder) else []  # it may be inside a zip file
    for owner, prefixes in _FOREIGN.items():
        found = sorted(name for name in names if name.startswith(prefixes))
        if found:
            raise ImportError(
                f"{folder} mixes sgeexpr's files with those of {owner} ({found[0]}): both install a package "
                f"called `classad`. Give sgeexpr an environment of its own, or uninstall the other and then "
                f"{_REINSTALL}. htcondor 25 does not clash."
            )
    if "__main__.py" in names and "__init__.py" not in names:
        raise ImportError(f"{folder} lost files when another `classad` was uninstalled: {_REINSTALL}")
