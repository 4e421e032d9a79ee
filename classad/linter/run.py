"""Lint one file of any kind, and tell HTCondor's files from others."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from dataclasses import replace

from classad.api.ad import ClassAd, as_ads
from classad.config.configuration import Config
from classad.errors import ClassAdParseError, ClassAdValueError
from classad.formats.source import BLOCK, Path, read_text, source_name
from classad.identity import is_daemon
from classad.linter import codes
from classad.linter.ads import lint_ads
from classad.linter.config import lint_config
from classad.linter.places import statement_start
from classad.linter.subject import Slots
from classad.linter.submit import lint_submit
from classad.loading import CONFIG_NAME, load_ads, recognise
from classad.macros.statements import whole
from sgeexpr.common.diagnostics import Diagnostic, Source, Span, in_order
from sgeexpr.common.diagnostics.suppression import unsuppressed
from sgeexpr.common.files import decode

_SUBMIT_NAME = re.compile(r"\.(sub|submit|jdl|job|condor|htc)$")
_ADS_NAME = re.compile(r"\.(ads?|classads?)$")
_OTHER_NAME = re.compile(r"(\.(patch|diff|j2|jinja2?|erb|in|md|rst|py|sh|rpmnew|rpmsave|orig)|~)$")
_QUEUE = re.compile(r"(?im)^[ \t]*queue(?![ \t]*=)\b")
_SCRIPT = re.compile(r"\A#!(?!.*condor)\s*/.*(sh|python[\d.]*|perl)\b.*")
_CONDOR_SETTING = re.compile(
    r"(?m)^[ \t]*((?i:use[ \t]+(role|feature|policy|security)[ \t]*:)|(CONDOR_HOST|DAEMON_LIST|START"
    r"|NUM_SLOTS|(STARTD|SCHEDD|NEGOTIATOR|SLOT_TYPE|SYSTEM_PERIODIC|JOB_TRANSFORM|SEC_DEFAULT)_\w+)"
    r"[ \t]*@?=)"
)


def lint(
    path: Path, slots: Path | Iterable[ClassAd] | None = None, *, config: Config | None = None
) -> tuple[Diagnostic, ...]:
    """The mistakes in a submit file, a configuration or a file of ads, in the order in which they stand.

    `slots` is a pool's slot ads, or the name of a file of them; with it, what a job asks for is checked
    against what they offer. `config` is the submitting machine's configuration, for its own commands.
    Each finding has a `code`, a `severity`, a `message`, a `span` and perhaps a `fix`. No command that the
    file names is run. Raises `OSError` or `ClassAdParseError` only if the file cannot be read.
    """
    return lint_file(path, slots_from(slots), config)


def slots_from(slots: Path | Iterable[ClassAd] | None) -> Slots | None:
    if slots is None:
        return None
    ads = load_ads(slots, warn=lambda _: None) if isinstance(slots, str | os.PathLike) else slots
    pool = Slots(ad for ad in as_ads(ads) if not is_daemon(ad.entries) and ad.get("MyType") != "Job")
    if not pool:
        raise ClassAdValueError("there are no slots to check against")
    return pool


def lint_file(path: Path, slots: Slots | None, config: Config | None) -> tuple[Diagnostic, ...]:
    name = source_name(path)
    if name.endswith(".dag"):
        raise ClassAdParseError("a DAG is not linted: name its submit files, or its folder", name)
    kind, texts = recognise(read_text(path), path)
    source = Source(name, "".join(texts) if kind == "ads" else whole(texts, name))
    if (script := _SCRIPT.match(source.text)) and not _QUEUE.search(source.text):
        message = "this is a script, and not a file that HTCondor reads"
        found = [
            codes.REFUSED(message, Span(source, *script.span()), 'name it in a submit file, as "executable"')
        ]
    elif kind == "submit" or (_SUBMIT_NAME.search(name) and not CONFIG_NAME.search(name)):
        found = lint_submit(source, slots, config)
    else:
        found = lint_config(source) if kind == "config" else list(lint_ads(source, slots))
    return in_order(_not_switched_off(found, source))


def _not_switched_off(found: list[Diagnostic], source: Source) -> list[Diagnostic]:
    """A comment cannot stand inside a continued line, so one before it holds for all of it."""
    moved = [replace(each, span=each.span and statement_start(each.span)) for each in found]
    kept = set(unsuppressed(moved, source))
    return [each for each, at_start in zip(found, moved, strict=True) if at_start in kept]


def is_for_htcondor(path: str) -> bool:
    """Whether a file that the user did not name is one to lint."""
    if _OTHER_NAME.search(path):
        return False
    in_config_folder = os.path.basename(os.path.dirname(os.path.abspath(path))) == "config.d"
    may_be_config = CONFIG_NAME.search(path) or in_config_folder
    if not os.path.isfile(path) or not (may_be_config or _SUBMIT_NAME.search(path) or _ADS_NAME.search(path)):
        return False
    with open(path, "rb") as file:
        head = decode(file.read(BLOCK), "replace")
    if _SCRIPT.search(head) or "\0" in head:
        return False
    if may_be_config:
        return bool(_CONDOR_SETTING.search(head)) or "condor_config" in os.path.basename(path)
    return bool(_QUEUE.search(head) if _SUBMIT_NAME.search(path) else re.search(r"(?m)^\W*\w+ *=", head))
