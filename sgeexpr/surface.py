"""The internals of this package that `bridge` may use. They are no part of the public interface.

`make lint` allows `bridge` this module, and the few packages that pyproject.toml lists beside it.
"""

from sgeexpr.checking.allocation import fit, fit_any
from sgeexpr.checking.holds import is_awaited
from sgeexpr.checking.rules import limit_rule, site_rules
from sgeexpr.checking.situation import situations
from sgeexpr.checking.verdict import check_fit, judge
from sgeexpr.conditions.hostnames import canonical_host, known_host_names
from sgeexpr.lint.discovery import has_jobs, is_for_grid_engine, is_request_file
from sgeexpr.lint.jobs import FoundJob, jobs_in
from sgeexpr.lint.jobs import Kind as JobKind
from sgeexpr.lint.merging import is_for_lack_of
from sgeexpr.lint.shell import parsed as parsed_script
from sgeexpr.matching.access import Submitter
from sgeexpr.matching.amounts import read_amount
from sgeexpr.matching.index import Levels, amounts, names_host
from sgeexpr.matching.masks import Column
from sgeexpr.matching.offers import offers_at
from sgeexpr.matching.predicates import AllOf, AnyOf, Has, Listed, Named, Not, Predicate, Requests, Trait
from sgeexpr.matching.quotas import Limit, Quota
from sgeexpr.matching.usage import is_per_slot
from sgeexpr.matching.views import CAPACITY
from sgeexpr.model.complexes import RELOPS, Relop
from sgeexpr.model.dialect import ANY
from sgeexpr.model.stock import QUEUE_LIMITS, QUEUE_OFFERS, STATIC_LOAD, STOCK
from sgeexpr.request.job import STANDARD_INPUT
from sgeexpr.request.lists import split_paths, split_queues, split_variables
from sgeexpr.request.reading import read_file
from sgeexpr.request.table import ENTRIES
from sgeexpr.wildcard import glob, tree
from sgeexpr.wildcard.glob import Glob, fnmatch
from sgeexpr.wildcard.hostnames import MAX_HOST_BYTES, HostNaming
from sgeexpr.wildcard.tree import Operand
