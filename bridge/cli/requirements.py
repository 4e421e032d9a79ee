"""Print a Grid Engine request as a ClassAd constraint on hosts, or on queue instances.

It is in the syntax of `condor_status -constraint` and of submit files. Standard error says what is lost or
assumed in -l, -q, -masterq, -pe and -P.
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from bridge.cli.common import account_fields, add_translation, optional_site, refuse, show_account, status_of
from sgeexpr.cli import requests
from sgeexpr.cli.common import optional_cluster
from sgeexpr.common.output import remark, show, show_json

if TYPE_CHECKING:
    from bridge.translation import Translation

WORDS = requests.WORDS
EXAMPLE = """
condor_status -constraint "$(sge2condor requirements -l 'h_vmem=4G,arch=lx*,h=!oak7')"
sge2condor requirements --cluster example --target queues --ad -l 'os=rh*&!rh_7*' > job.ad
"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--target",
        choices=("pool", "queues"),
        default="pool",
        help="a real pool's slots (the default), or the ads of `sge2condor config --ads queues`",
    )
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--ad", action="store_true", help="print the job's whole ad, for matching both ways")
    what.add_argument("--rank", action="store_true", help="print the Rank that the soft requests become")
    add_translation(parser)


def run(args: Namespace) -> int:
    from bridge import Error, translate

    request, cluster = requests.read_request(args), optional_cluster(args)
    site = optional_site(args, cluster)
    try:
        translation = translate(
            request, cluster, args.target, site, args.user, args.groups, dialect=args.dialect
        )
    except Error as error:
        return refuse(error, "requirements", args)
    account, result = translation.placement.account, _result(translation)
    if args.format == "json":
        show_json({**result, **account_fields(account)})
    else:
        show(result["job_ad" if args.ad else "rank" if args.rank else "requirements"] or "0")
        show_account(account, args)
        _point_to_the_rest(translation, args)
    return status_of(account, args)


def _result(translation: Translation) -> dict[str, str | None]:
    from classad.surface import unparse

    placement = translation.placement
    return {
        "target": translation.target,
        "requirements": unparse(placement.constraint, old=True),
        "rank": None if placement.rank is None else unparse(placement.rank, old=True),
        "job_ad": translation.job_ad.printOld().rstrip("\n"),
    }


def _point_to_the_rest(translation: Translation, args: Namespace) -> None:
    from bridge.placement.result import PLACING_OPTIONS

    if translation.fit.verdict == "never":
        remark("Grid Engine could never run this job; `sgeexpr check` says why")
    if translation.rank is not None and not (args.ad or args.rank):
        remark("soft requests are no part of a constraint; --rank prints them")
    others = dict.fromkeys(o.name for o in translation.request.options if o.name not in PLACING_OPTIONS)
    if others:
        remark(f"left to `sge2condor submit`: {' '.join(others)}")
