"""The internals of this package that `bridge` may use. They are no part of the public interface.

`make lint` allows `bridge` this module, and the few packages that pyproject.toml lists beside it.
"""

from classad.errors import ClassAdParseError
from classad.evaluation.dependencies import names_read
from classad.evaluation.evaluate import evaluate
from classad.functions.registry import BUILTINS
from classad.runtime.operators import truth
from classad.syntax.literals import UNDEFINED
from classad.syntax.parser import KEYWORDS, parse
from classad.syntax.unparse import unparse
