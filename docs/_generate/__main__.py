"""Write the reference pages that come from a registry in the code: python -m docs._generate"""

from importlib import import_module
from pathlib import Path


def pages() -> dict[Path, str]:
    """Each module here makes the page of its name."""
    here = Path(__file__).parent
    names = (module.stem for module in sorted(here.glob("[!_]*.py")))
    return {
        here.parent / f"reference/{name}.md": import_module(f"{__package__}.{name}").markdown()
        for name in names
    }


if __name__ == "__main__":
    for page, text in pages().items():
        page.write_text(text, encoding="utf-8")
