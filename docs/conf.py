"""Sphinx settings."""

import sgeexpr

project = "sgeexpr"
release = sgeexpr.__version__
copyright = "The sgeexpr contributors"
extensions = ["myst_parser", "sphinx.ext.autodoc"]
exclude_patterns = ["_build", "_generate", "examples"]
html_theme = "furo"
myst_heading_anchors = 3

default_role = "literal"  # so that `name` in a docstring is code, as it is in Markdown
python_use_unqualified_type_names = True
autodoc_inherit_docstrings = False
autodoc_member_order = "bysource"
# Inherited members are listed too, except for those that come from these classes.
_UNLISTED = (
    "Configuration BaseException OSError SyntaxError tuple str int Enum MutableMapping Mapping Sequence"
)
autodoc_default_options = {"members": True, "inherited-members": ",".join(_UNLISTED.split())}
