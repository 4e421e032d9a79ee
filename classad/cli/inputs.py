"""What `match` and `analyze` share: reading the jobs and the slots."""

from __future__ import annotations

import time
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING, NamedTuple

from classad.api.ad import ClassAd, ExprTree
from classad.cli.common import add_now, read_config
from classad.errors import ClassAdParseError, ClassAdValueError
from classad.formats.source import source_name
from classad.identity import is_daemon, job_id, text_of
from classad.loading import load_ads
from classad.syntax.parser import parse
from sgeexpr.common.diagnostics.wording import counted
from sgeexpr.common.output import add_format, remark

if TYPE_CHECKING:
    from classad.config.configuration import Config


class Inputs(NamedTuple):
    jobs: list[ClassAd]
    slots_by_file: list[list[ClassAd]]
    config: Config | None
    now: int

    @property
    def slots(self) -> list[ClassAd]:
        return [slot for slots in self.slots_by_file for slot in slots]


def add_inputs(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("jobs", metavar="JOBS", help='job ads in any format, or a submit file; "-" is standard input')
    add("slots", nargs="+", metavar="SLOTS", help="slot ads in any format, or a machine's configuration")
    add("--job", action="append", default=[], metavar="ID", help="only this job (12.0) or cluster (12)")
    add("-constraint", action="append", default=[], metavar="EXPR", help="only jobs for which this is true")
    add("--config", metavar="FILE", help="the pool's configuration, for a submit file and the negotiator")
    add("--metronome", action="store_true", help="apply Metronome's append_requirements and ++name")
    add_format(parser)
    add_now(parser)


def read_inputs(args: Namespace) -> Inputs:
    if [args.jobs, *args.slots].count("-") > 1:
        args.parser.error("only one file can be standard input")
    config = read_config(args.config)
    now = int(time.time()) if args.now is None else args.now
    jobs, *slots = (_ads(path, config, args.metronome) for path in (args.jobs, *args.slots))
    if _type_of(jobs) in ("machine", "slot") and _type_of(slots[0]) == "job":
        raise ClassAdValueError(
            f"{source_name(args.jobs)} holds slots: name the jobs first, and then the slots"
        )
    return Inputs(_chosen(jobs, args, now), list(map(_without_daemons, slots, args.slots)), config, now)


def _without_daemons(ads: list[ClassAd], path: str) -> list[ClassAd]:
    slots = [ad for ad in ads if not is_daemon(ad.entries)]
    if not slots:
        raise ClassAdValueError(
            f"{source_name(path)} has only daemons' ads: save slots with condor_status -long"
        )
    if len(slots) < len(ads):
        remark(f"left out, as not slots: {counted(len(ads) - len(slots), 'daemon ad')}")
    return slots


def _ads(path: str, config: Config | None, metronome: bool) -> list[ClassAd]:
    ads = list(load_ads(path, config, metronome=metronome, warn=remark))
    if not ads:
        raise ClassAdValueError(f"{source_name(path)}: there are no ads")
    return ads


def _type_of(ads: list[ClassAd]) -> str:
    return (text_of(ads[0].entries, "mytype") or "").lower()


def _chosen(jobs: list[ClassAd], args: Namespace, now: int) -> list[ClassAd]:
    from classad.pool import Pool

    missing = set(args.job).difference(*map(_ids, jobs)) if args.job else None
    if missing:
        raise ClassAdValueError(f"{source_name(args.jobs)} has no job {', '.join(sorted(missing))}")
    if args.job:
        jobs = [job for job in jobs if not _ids(job).isdisjoint(args.job)]
    for text in args.constraint:
        try:
            jobs = Pool(jobs).query(ExprTree(parse(text, old=True)), now=now)
        except ClassAdParseError as error:
            raise error.within("-constraint") from None
    if not jobs:
        raise ClassAdValueError(f"no job in {source_name(args.jobs)} meets the constraint")
    return jobs


def _ids(job: ClassAd) -> set[str]:
    whole = job_id(job.entries)
    return {whole, whole.partition(".")[0]} if whole else set()
