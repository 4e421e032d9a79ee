"""Write ads in another format.

Each FILE holds ads in any format, perhaps compressed; or it is a submit file, which gives its jobs, or a
configuration, which gives its slots. The ads of all the files are written as one list.
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator

from classad.api.ad import ClassAd
from classad.api.parsing import read_ads, write_ads
from classad.cli.common import read_config
from classad.formats.registry import FORMATS
from classad.loading import open_ads
from classad.syntax.literals import to_bytes
from sgeexpr.common.files import refuse_to_replace, write_atomically
from sgeexpr.common.linting import named_files
from sgeexpr.common.output import FINE, remark, show_data

EXAMPLE = """
classad convert slots.ads --format json
condor_history -long | classad convert - --output history.jsonl.gz
classad convert job.sub --config condor_config
"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help='"-" is standard input')
    parser.add_argument(
        "--format",
        "--to",
        choices=tuple(FORMATS),
        help="the format to write (default: as the output's extension says, or long)",
    )
    parser.add_argument(
        "--from",
        dest="given",
        choices=tuple(FORMATS),
        help="the format to read (default: as the content shows)",
    )
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        help="write this file whole or not at all; gzipped if it ends in .gz",
    )
    parser.add_argument("--config", metavar="FILE", help="the pool's configuration, for a submit file")
    parser.add_argument("--metronome", action="store_true", help="apply append_requirements and ++name")


def run(args: Namespace) -> int:
    extension = (args.output or "").removesuffix(".gz").rpartition(".")[2].lower()
    format = args.format or (extension if extension in FORMATS else "long")
    texts = _texts(_ads(args, format), format)
    if args.output in (None, "-"):
        for text in texts:
            show_data(text, end="")
        return FINE
    blocks = map(to_bytes, texts)
    write_atomically(args.output, _gzipped(blocks) if args.output.endswith(".gz") else blocks)
    return FINE


def _ads(args: Namespace, format: str) -> Iterator[ClassAd]:
    config = read_config(args.config)
    outputs = [] if args.output in (None, "-") else [args.output]
    refuse_to_replace(outputs, filter(None, [args.config]))
    for path in args.files:
        count = 0
        if args.given:
            kind, ads = "ads", read_ads(path, args.given)
        else:
            kind, ads = open_ads(path, config, metronome=args.metronome, warn=remark)
        if kind != "ads":  # ads can be converted back, but a submit file or a configuration would be lost
            refuse_to_replace(outputs, named_files([path], lambda _: None))
        for count, ad in enumerate(ads, 1):
            if format == "long" and not ad:
                remark(f"{path}: ad {count} is empty, which the long form cannot show")
            yield ad
        if not count:
            remark(f"{path}: there are no ads")


def _texts(ads: Iterator[ClassAd], format: str) -> Iterator[str]:
    """For no ads HTCondor prints nothing, which is not JSON."""
    texts = write_ads(ads, format)
    yield next(texts, "[]\n" if format == "json" else "")
    yield from texts


def _gzipped(blocks: Iterable[bytes]) -> Iterator[bytes]:
    import zlib

    packer = zlib.compressobj(wbits=zlib.MAX_WBITS | 16)
    yield from map(packer.compress, blocks)
    yield packer.flush()
