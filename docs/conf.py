"""Sphinx settings. The pages that come from a registry in the code are written before each build."""

import runpy
from pathlib import Path

import sgeexpr

project = "sgeexpr"
release = sgeexpr.__version__
copyright = "The sgeexpr contributors"
extensions = ["myst_parser"]
exclude_patterns = ["_build", "_generate", "examples"]
html_theme = "furo"
myst_heading_anchors = 3

for generator in Path(__file__).with_name("_generate").glob("*.py"):
    page = Path(__file__).with_name("reference") / f"{generator.stem}.md"
    page.write_text(runpy.run_path(str(generator))["markdown"](), encoding="utf-8")
