"""Ads from a file of any kind: ads as they are, a submit file's jobs, or a configuration's slots."""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, Literal

from classad.api.ad import ClassAd
from classad.api.parsing import ads_in, read_ahead
from classad.errors import ClassAdParseError
from classad.formats.long import parse_line
from classad.formats.registry import detect
from classad.formats.source import BLOCK, Path, read_text, source_name
from classad.loading import pastes
from classad.loading.prefilter import prefilter
from classad.syntax.nodes import Node

if TYPE_CHECKING:
    from classad.config.configuration import Config

Kind = Literal["ads", "submit", "config"]

_LONGEST_PASTE = 4 * BLOCK
_SECTION_HEADING = re.compile(r"(?m)^\[\w[\w .-]*+\] *$")

# The first sign that some line shows decides.
_SIGNS: tuple[tuple[Kind, str], ...] = (
    ("ads", 'MyType *= *"'),
    ("config", r"(JOB_TRANSFORM|JOB_ROUTER_(?!SOURCE)|SUBMIT_TEMPLATE|EXTENDED_SUBMIT)\w+ *@?="),
    ("submit", r"queue( *$| ++[^=])|executable *= *+[^\"]|\+\+?\w+ *=|request_\w+ *="),
    ("submit", r"(?-i:append_requirements|periodic_\w+|on_exit_\w+) *="),
    ("config", r"(use +\w+|include[ \w]*+) *:|if +[^=\n]|(SYSTEM_|SLOT\w+_)?STARTD_(JOB_)?(ATTRS|EXPRS) *="),
    ("ads", r"Requirements *="),
    ("config", r"(?-i:START) *=|(NUM_CPUS|NUM_SLOTS\w*|SLOT_TYPE_\w+|MACHINE_RESOURCE_\w+) *=|[^\"#\n]*\$\("),
    ("config", r"(CONDOR_HOST|DAEMON_LIST|LOCAL_CONFIG_\w+|SYSTEM_PERIODIC_\w+) *=|[^\n]*\\$"),
    (
        "config",
        r"[\w.]+ *@=|(?-i:(SEC|ALLOW|DENY|SUBMIT|SCHEDD|STARTD|STARTER|NEGOTIATOR|GROUP|WANT)_\w+) *=",
    ),
    ("config", r"(?-i:[\w.]+_(LOG|DEBUG|DOMAIN|INTERVAL|HOST|DIR|INTERFACE)|PREEMPT|SUSPEND) *= *+[^\"]"),
)
_SETTING = re.compile(r"(?m)^ *+[A-Z][A-Z0-9.]*+_[A-Z0-9_]++ *=.*")
CONFIG_NAME = re.compile(r"\.conf(ig)?$|(^|[/\\])condor_config[^/\\]*$")


def load_ads(
    path: Path,
    config: Config | None = None,
    *,
    metronome: bool = False,
    warn: Callable[[str], object] = warnings.warn,
) -> Iterator[ClassAd]:
    """The ads that a file holds or describes. `"-"` is standard input, and a folder is configuration.

    Prompts and prose around pasted ads are passed over, and the report of `condor_q -better-analyze` gives
    its jobs. `config` and `metronome` apply to a submit file. `warn` is told what was skipped or assumed.
    """
    return open_ads(path, config, metronome=metronome, warn=warn)[1]


def open_ads(
    path: Path,
    config: Config | None,
    *,
    metronome: bool,
    warn: Callable[[str], object],
    only_for: Iterable[Node] | None = None,
) -> tuple[Kind, Iterator[ClassAd]]:
    """The same, and the kind of file that it proved to be.

    If the ads are `only_for` evaluating some expressions, they may lack the attributes that those never read.
    """
    source, is_folder = source_name(path), os.path.isdir(path)
    rest = iter(()) if is_folder else read_text(path)
    head = _head(rest, _LONGEST_PASTE)
    if pastes.is_analysis(head):
        return "ads", iter(pastes.analysed_jobs(head + "".join(rest), source, warn))
    kind = "config" if is_folder else recognise(iter([head[:BLOCK]]), path)[0]
    if kind == "ads":
        format, texts = detect(_without_prose(head, rest, path, warn))
        if format == "json" and '"/Expr(' in head:
            warn(
                f'{source}: "/Expr(...)/" is read as a string, as in HTCondor. An expression is written'
                r' "\/Expr(...)\/", and tools such as jq drop those backslashes'
            )
        if format == "long" and only_for is not None:
            texts = prefilter(texts, only_for)
        found = ads_in(texts, source, format)
        return kind, read_ahead(found) if os.path.isfile(path) else found

    from classad.config.configuration import Config  # these load late: most files are plain ads
    from classad.macros.statements import whole
    from classad.submit.file import Submit

    text = whole(chain([head], rest), source)
    if kind == "submit":
        submit = Submit(text, config, metronome=metronome, path=source)
        ads, remarks = submit.jobs, submit.warnings
    else:
        machine = Config.load(path) if is_folder else Config(text, path=source)
        ads, remarks = machine.slots(), machine.warnings
    for remark in remarks:
        warn(remark)
    return kind, iter(ads)


def open_pasted(path: Path, warn: Callable[[str], object]) -> Iterator[ClassAd]:
    """The ads of a file that can be nothing but ads, less any prompts and prose around them."""
    rest = read_text(path)
    return ads_in(_without_prose(_head(rest, _LONGEST_PASTE), rest, path, warn), source_name(path))


def _without_prose(
    head: str, rest: Iterator[str], path: Path, warn: Callable[[str], object]
) -> Iterator[str]:
    return chain(
        [pastes.without_prose(head, source_name(path), warn, whole=len(head) < _LONGEST_PASTE)], rest
    )


def recognise(texts: Iterator[str], path: Path) -> tuple[Kind, Iterator[str]]:
    """The kind of file that starts with this text, and all of the text again. Its name is the last sign."""
    head = _head(texts, BLOCK)
    if detect([head])[0] != "long" and not _SECTION_HEADING.search(head):
        return "ads", chain([head], texts)
    lines = head.replace("\t", " ")
    kinds = (kind for kind, sign in _SIGNS if re.search(rf"(?im)^ *+(?:{sign})", lines))
    kind = next(kinds, None)
    if kind is None and (
        CONFIG_NAME.search(os.fspath(path))
        or any(map(_is_no_attribute, _SETTING.findall(lines[: lines.rfind("\n") + 1 or None])))
    ):
        kind = "config"
    return kind or "ads", chain([head], texts)


def _head(texts: Iterator[str], length: int) -> str:
    """At least this much of the text, or else all of it."""
    head = ""
    for text in texts:
        head += text
        if len(head) >= length:
            break
    return head


def _is_no_attribute(line: str) -> bool:
    try:
        parse_line(line)
    except ClassAdParseError:
        return True
    return False
