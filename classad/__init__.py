"""HTCondor's ClassAd language, file formats and matchmaking, in Python.

Each name is imported when it is first used, so that the command starts quickly.
"""

import importlib
import os
from typing import TYPE_CHECKING

from classad.installation import check_installation

__version__ = "0.1.0"

check_installation(os.path.dirname(__file__))

_HOMES = {
    "classad.api.ad": "ClassAd ExprTree",
    "classad.api.exporting": "records to_classad2",
    "classad.analysis.report": "Analysis Clause Counts Refusal SlotAnalysis Suggestion",
    "classad.api.toplevel": (
        "Attribute Function Literal lastError pretty quote register registerLibrary unquote version"
    ),
    "classad.config.configuration": "Config",
    "classad.config.matched": "claimed_slot matched_job",
    "classad.submit.file": "Submit",
    "classad.errors": (
        "ClassAdEnumError ClassAdEvaluationError ClassAdException ClassAdInternalError ClassAdOSError "
        "ClassAdParseError ClassAdTypeError ClassAdValueError"
    ),
    "classad.linter.run": "lint",
    "classad.loading": "load_ads",
    "classad.policy.replay": "Event History replay",
    "classad.policy.decisions": "Decision Finding",
    "classad.policy.rules": "Policy",
    "classad.negotiation.claiming": "Match claim",
    "classad.negotiation.cycle": "Cycle Unmatched negotiate",
    "classad.pool": "Pool",
    "classad.api.parsing": (
        "ClassAdFileIterator ClassAdStringIterator OldClassAdIterator Parser ParserType "
        "parse parseAds parseNext parseOld parseOldAds parseOne read_ads write_ads"
    ),
    "classad.syntax.literals": "Value",
}
_MODULE_OF = {name: module for module, names in _HOMES.items() for name in names.split()}

if TYPE_CHECKING:
    from classad.analysis.report import Analysis as Analysis
    from classad.analysis.report import Clause as Clause
    from classad.analysis.report import Counts as Counts
    from classad.analysis.report import Refusal as Refusal
    from classad.analysis.report import SlotAnalysis as SlotAnalysis
    from classad.analysis.report import Suggestion as Suggestion
    from classad.api.ad import ClassAd as ClassAd
    from classad.api.ad import ExprTree as ExprTree
    from classad.api.exporting import records as records
    from classad.api.exporting import to_classad2 as to_classad2
    from classad.api.parsing import *  # noqa: F403
    from classad.api.toplevel import *  # noqa: F403
    from classad.config.configuration import Config as Config
    from classad.config.matched import claimed_slot as claimed_slot
    from classad.config.matched import matched_job as matched_job
    from classad.errors import *  # noqa: F403
    from classad.linter.run import lint as lint
    from classad.loading import load_ads as load_ads
    from classad.negotiation.claiming import Match as Match
    from classad.negotiation.claiming import claim as claim
    from classad.negotiation.cycle import Cycle as Cycle
    from classad.negotiation.cycle import Unmatched as Unmatched
    from classad.negotiation.cycle import negotiate as negotiate
    from classad.policy.decisions import Decision as Decision
    from classad.policy.decisions import Finding as Finding
    from classad.policy.replay import Event as Event
    from classad.policy.replay import History as History
    from classad.policy.replay import replay as replay
    from classad.policy.rules import Policy as Policy
    from classad.pool import Pool as Pool
    from classad.submit.file import Submit as Submit
    from classad.syntax.literals import Value as Value
else:
    __all__ = sorted(_MODULE_OF)

    def __getattr__(name):
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'classad' has no attribute {name!r}")
        value = globals()[name] = getattr(importlib.import_module(_MODULE_OF[name]), name)
        return value

    def __dir__():
        return [*__all__, "__version__"]
