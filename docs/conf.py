"""Sphinx settings."""

import sgeexpr

project = "sgeexpr"
release = sgeexpr.__version__
copyright = "The sgeexpr contributors"
extensions = ["myst_parser"]
exclude_patterns = ["_build", "_generate", "examples"]
html_theme = "furo"
myst_heading_anchors = 3
