"""Guessing a complex from its values, where the site's list is not given."""

import re
from collections.abc import Collection

from sgeexpr.model import Complex, Relop, Type

_NUMBER = r"-?\d+(?:\.\d*)?"
_TRUTH = {"true", "false"}
# The first shape that all the values have gives the type.
_SHAPES = {
    Type.INT: r"-?(?:0|[1-9]\d*)",
    Type.DOUBLE: r"-?(?:0|[1-9]\d*|\d+\.\d*)",
    Type.MEMORY: rf"{_NUMBER}[kmgt]|0|[1-9]\d*|\d+\.\d*|infinity",
    Type.TIME: r"\d+:\d+:\d+|0|[1-9]\d*|infinity",
}


def infer_complex(name: str, values: Collection[str]) -> Complex:
    words = {value.lower() for value in values}
    if words & _TRUTH and all(word in _TRUTH or re.fullmatch(r"[01](\.0*)?", word) for word in words):
        return Complex(name, name, Type.BOOL, default="0")  # listings show it as a number
    for type, shape in _SHAPES.items():
        if all(re.fullmatch(shape, value, re.IGNORECASE | re.ASCII) for value in values):
            return Complex(name, name, type, Relop.LE, default="0")
    return Complex(name, name, Type.RESTRING)
