"""The Python reference is made from the docstrings: each public name has one, and its examples are right."""

import doctest
import inspect
from functools import cached_property
from importlib import import_module

import pytest

from tests.recorded import ROOT

PACKAGES = ("sgeexpr", "classad", "bridge")
WITH_EXAMPLES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for package in PACKAGES
    for path in sorted((ROOT / package).rglob("*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_examples_print_what_the_docstring_shows(name, monkeypatch):
    monkeypatch.chdir(ROOT / "docs/examples")
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    packages = {package: import_module(package) for package in PACKAGES}
    failed, tried = doctest.testmod(import_module(name), optionflags=flags, extraglobs=packages)
    assert tried and not failed


def undocumented(name, value):
    # A dataclass or named tuple with no docstring gets its signature for one.
    if not value.__doc__ or value.__doc__.startswith(f"{getattr(value, '__name__', '')}("):
        yield name
    for base in value.__mro__ if inspect.isclass(value) else ():
        if base.__module__.partition(".")[0] in PACKAGES and base.__name__ != "Configuration":
            for key, member in vars(base).items():
                is_code = inspect.isroutine(member) or isinstance(member, property | cached_property)
                if is_code and not key.startswith("_") and not member.__doc__:
                    yield f"{name}.{key}"


@pytest.mark.parametrize("package", PACKAGES)
def test_every_public_name_has_a_docstring(package):
    module = import_module(package)
    assert [each for name in module.__all__ for each in undocumented(name, getattr(module, name))] == []
