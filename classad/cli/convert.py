"""Write ads in another format.

Each FILE holds ads in any format, perhaps gzipped; or it is a submit file, which gives its jobs, or a
configuration, which gives its slots. The ads of all the files are written as one list.
"""

from __future__ import annotations

import os
import stat
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from contextlib import suppress

from classad.api.ad import ClassAd
from classad.cli.common import FINE, read_config, remark, show
from classad.errors import ClassAdOSError
from classad.formats.registry import FORMATS
from classad.loading import load_ads
from classad.reading import read_ads, write_ads
from classad.syntax.literals import to_bytes

EXAMPLE = """
classad convert slots.ads --format json
condor_history -long | classad convert - --output history.jsonl.gz
classad convert job.sub --config condor_config
"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help='"-" is standard input')
    parser.add_argument(
        "--format", "--to", choices=FORMATS, help="of the result (default: the output's extension, or long)"
    )
    parser.add_argument("--from", dest="given", choices=FORMATS, help="of the input (default: by content)")
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        help="write this file whole or not at all; gzipped if it ends in .gz",
    )
    parser.add_argument("--config", metavar="FILE", help="the configuration to read a submit file under")
    parser.add_argument("--metronome", action="store_true", help="honour append_requirements and ++name")


def run(args: Namespace) -> int:
    extension = (args.output or "").removesuffix(".gz").rpartition(".")[2].lower()
    format = args.format or (extension if extension in FORMATS else "long")
    texts = _texts(_ads(args, format), format)
    if args.output in (None, "-"):
        for text in texts:
            show(text, end="")
        return FINE
    blocks = map(to_bytes, texts)
    _save(_gzipped(blocks) if args.output.endswith(".gz") else blocks, args.output)
    return FINE


def _ads(args: Namespace, format: str) -> Iterator[ClassAd]:
    config = read_config(args.config)
    for path in args.files:
        count = 0
        ads = (
            read_ads(path, args.given)
            if args.given
            else load_ads(path, config, metronome=args.metronome, warn=remark)
        )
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


def _save(blocks: Iterable[bytes], name: str) -> None:
    """Write beside the file and then rename, so that a failure leaves what was there."""
    if os.path.exists(name) and not os.path.isfile(name):  # a pipe or a device cannot be replaced
        with open(name, "wb") as stream:
            stream.writelines(blocks)
        return
    path = os.path.realpath(name)
    draft = f"{path}.{os.urandom(4).hex()}.part"
    try:
        with open(draft, "xb") as file:
            with suppress(FileNotFoundError):
                os.chmod(draft, stat.S_IMODE(os.stat(path).st_mode))
            file.writelines(blocks)
        os.replace(draft, path)
    except OSError as error:
        if error.filename in (draft, None):
            raise ClassAdOSError(error.errno, error.strerror, name) from None
        raise
    finally:
        with suppress(OSError):
            os.remove(draft)
