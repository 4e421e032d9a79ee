"""Turn a job script, or a qsub command line, into a submit file that runs the script unchanged.

Run it where you would run qsub. The file goes to standard output, and what needs attention to
standard error. With --dag every operand is a script, and their -hold_jid options become a DAGMan file.
Put -- before the script if its own arguments include one of the options below, such as --output.
"""

from __future__ import annotations

import os
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from bridge.cli.common import (
    account_fields,
    add_translation,
    inputs_of,
    optional_site,
    refuse,
    show_account,
    status_of,
    unix_groups,
    write_files,
)
from sgeexpr.cli import requests
from sgeexpr.cli.common import optional_cluster
from sgeexpr.common.output import MISUSE, remark, show_diagnostics, show_json

if TYPE_CHECKING:
    from bridge.account import Entry
    from bridge.translation import Translation
    from sgeexpr import Request

WORDS = requests.WORDS
EXAMPLE = """
sge2condor submit -l h_rt=2:00:00 align.sh sample7 > align.sub && condor_submit align.sub
sge2condor submit --dag --output flow fetch.sh align.sh report.sh && condor_submit_dag flow/jobs.dag
"""
DAG_FILE = "jobs.dag"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--output", metavar="PATH", help="write to this file or folder instead")
    parser.add_argument("--force", action="store_true", help="let --output replace files")
    parser.add_argument("--dag", action="store_true", help="convert several scripts that wait for each other")
    add_translation(parser)


def run(args: Namespace) -> int:
    from bridge import Error, translate

    asked = list(map(_named, _requests(args)))
    cluster = optional_cluster(args)
    site = optional_site(args, cluster)
    try:
        translations = [
            translate(each, cluster, "pool", site, args.user, args.groups, dialect=args.dialect)
            for each in asked
        ]
        folder, files, account = _dag(translations, args) if args.dag else _single(translations[0], args)
    except Error as error:
        return refuse(error, "submit", args)
    status = status_of(account, args)
    is_written = bool(args.output) and not status
    if is_written and not write_files(files, folder, args.force, _inputs(asked, args)):
        return MISUSE
    if args.format == "json":
        result = {"files": files} if args.dag else {"submit": "".join(files.values())}
        show_json({**result, **account_fields(account)})
        return status
    if not args.output:  # as bytes, since no locale may change a path or an argument
        sys.stdout.flush()
        sys.stdout.buffer.write("".join(files.values()).encode("utf-8"))
    show_account(account, args)
    _warn(translations)
    if args.output:
        written = ", ".join(str(folder / name) for name in files)
        remark(f"wrote {written}" if is_written else "nothing was written, since --strict allows no loss")
    return status


def _requests(args: Namespace) -> list[Request]:
    first = requests.read_request(args)
    if not args.dag:
        return [first]
    if not first.operands or (not args.output and args.format != "json"):
        args.parser.error("--dag takes scripts, and --output FOLDER for the files that it makes of them")
    options = args.words[: -len(first.operands)]
    lines = (Namespace(**vars(args) | {"words": [*options, script.text]}) for script in first.operands)
    return list(map(requests.read_request, lines))


def _named(request: Request) -> Request:
    from bridge.submit import with_usable_name

    named = with_usable_name(request)
    if named is not request:
        remark(f'qsub would refuse "{request.name}" as a job name, so -N {named.name} is added')
    return named


def _single(translation: Translation, args: Namespace) -> tuple[Path, dict[str, str], list[Entry]]:
    from bridge.submit import file_stems

    output = args.output or os.curdir
    if output.endswith(("/", os.sep)) or os.path.isdir(output):
        path = Path(output, f"{next(file_stems([translation.request]))}.sub")
    else:
        path = Path(output)
    text, account = _file(translation, None, args)
    return path.parent, {path.name: text}, account


def _dag(translations: list[Translation], args: Namespace) -> tuple[Path, dict[str, str], list[Entry]]:
    from bridge.submit import dag

    folder = Path(args.output or os.curdir)
    if not re.fullmatch(r"[\w.+@:/-]+", folder.as_posix()):
        args.parser.error("a DAG cannot name this folder: use letters, digits and . + - _ @ : /")
    nodes = dag.nodes_of([each.request for each in translations])
    files = {DAG_FILE: dag.dag_file(nodes, folder)}
    account: list[Entry] = []
    for node, each in zip(nodes, translations, strict=True):
        files[node.file], entries = _file(each, node.account, args)
        account += entries
    return folder, files, list(dict.fromkeys(account))


def _file(
    translation: Translation, dependencies: Iterable[Entry] | None, args: Namespace
) -> tuple[str, list[Entry]]:
    """The submit file and its account. The account is printed apart, so the file does not repeat it."""
    from dataclasses import replace

    from bridge.account import in_order
    from bridge.submit import build
    from bridge.trees import literals, names

    placement = translation.placement
    if names.UNIX_GROUPS not in placement.attributes and (
        groups := unix_groups(args.user, translation.cluster)
    ):
        attributes = {**placement.attributes, names.UNIX_GROUPS: literals.texts(groups)}
        placement = replace(placement, attributes=attributes)
    description = build(
        translation.request, placement, translation.cluster, translation.fit.eligible, dependencies
    )
    text = description._replace(comments=description.comments[:1]).text
    return text, list(in_order((*placement.account, *description.account)))


def _inputs(asked: list[Request], args: Namespace) -> list[str | Path]:
    """The scripts, the files from which their options came, the dump and the site file."""
    from sgeexpr.request import default_files

    scripts = (word.text for request in asked for word in request.operands)
    option_files = (option.span.file for request in asked for option in request.written)
    return [*scripts, *option_files, *(args.defaults or default_files()), *inputs_of(args)]


def _warn(translations: list[Translation]) -> None:
    """Warn of what is converted faithfully, but is probably not what the user meant."""
    from sgeexpr import Severity, Verdict
    from sgeexpr.surface import is_for_grid_engine

    for translation in translations:
        request = translation.request
        show_diagnostics(found for found in request.diagnostics if found.severity is Severity.WARNING)
        if translation.fit.verdict is Verdict.NEVER:
            remark(f"Grid Engine could never run {request.script or 'this job'}; `sgeexpr check` says why")
        if any(os.access(word, os.R_OK) and is_for_grid_engine(word) for word in request.script_args):
            remark(f"the words after {request.script} are its arguments; --dag converts several scripts")
