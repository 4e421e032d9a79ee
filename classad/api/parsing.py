"""Ads from text, files and streams, in any format, and back to text."""

from __future__ import annotations

import enum
import gc
import io
import os
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import IO, TYPE_CHECKING, Any, Protocol, TypeVar, runtime_checkable

from classad.api.ad import ClassAd, as_ad
from classad.errors import ClassAdEnumError, ClassAdTypeError
from classad.formats import registry
from classad.formats.source import BLOCK, Path, blocks_of, clean_text, read_text, slices_of, source_name
from classad.syntax.nodes import Entries, put

if TYPE_CHECKING:
    from classad.api.ad import AnyAd

Input = str | bytes | os.PathLike[str] | IO[Any] | Iterable[str]
_Item = TypeVar("_Item", covariant=True)


class ParserType(enum.IntEnum):
    """The format that `parseAds` is to expect. `Auto` and `FileAuto` detect it from the content."""

    Auto = -1
    Old = 0
    XML = 1
    JSON = 2
    New = 3
    FileAuto = 4


Parser = ParserType


@runtime_checkable
class ClassAdFileIterator(Iterator[_Item], Protocol):
    """Version 1's name for the type of what `parseAds` returns. Any iterator is an instance of it."""


ClassAdStringIterator = OldClassAdIterator = ClassAdFileIterator

_MOST_READ_AHEAD = 256
_FORMAT_NAMES = {Parser.Old: "long", Parser.XML: "xml", Parser.JSON: "json", Parser.New: "new"}

# For each stream that is partly read: its reader, and where that left the stream.
_readers: weakref.WeakKeyDictionary[Any, tuple[Iterator[ClassAd], int | None]] = weakref.WeakKeyDictionary()


def read_ads(path: Path, format: str | None = None) -> Iterator[ClassAd]:
    """The ads of a file, one at a time. `"-"` is standard input, and gzip is unpacked.

    `format` is "long", "new", "json", "jsonl" or "xml"; by default it is found from the content.
    """
    ads = ads_in(read_text(path), source_name(path), format)
    return read_ahead(ads) if os.path.isfile(path) else ads


def write_ads(ads: Iterable[AnyAd], format: str = "long") -> Iterator[str]:
    """The text of `ads` as `condor_status` prints them in that format, piece by piece."""
    return registry.format_named(format).write(as_ad(ad).entries for ad in ads)


def parseAds(input: Input, parser: Parser = Parser.Auto) -> Iterator[ClassAd]:
    """The ads in a string, an open file or a `pathlib.Path`, one at a time."""
    format = _format_name(parser)
    if isinstance(input, os.PathLike):
        return read_ads(input, format)
    if isinstance(input, str | bytes):
        return read_ahead(_ads_in_blocks(slices_of(input), None, format))
    if isinstance(input, io.IOBase):
        return _ads_in_stream(input, blocks_of, format)
    if hasattr(input, "read"):
        return _ads_in_blocks(blocks_of(input), _stream_name(input), format)  # type: ignore[arg-type]
    if isinstance(input, Iterable):
        return _ads_in_blocks(input, None, format)
    raise ClassAdTypeError(f"expected text, a path or an open file, not {type(input).__name__}")


def parseOne(input: Input, parser: Parser = Parser.Auto) -> ClassAd:
    """All the ads in the input, merged into one."""
    merged: Entries = {}
    for ad in parseAds(input, parser):
        for entry in ad.entries.values():
            put(merged, entry)
    return ClassAd.from_entries(merged)


def parseNext(input: Input | Iterator[ClassAd], parser: Parser = Parser.Auto) -> ClassAd | None:
    """The first ad of a string, or the next one of an open file or of `parseAds()`. `None` at the end."""
    if hasattr(input, "readline"):
        return next(_ads_in_stream(input, _lines, _format_name(parser)), None)  # stops just after the ad
    if isinstance(input, Iterator):
        first: Any = next(input, None)
        if first is None or isinstance(first, ClassAd):
            return first
        input = chain[Any]([first], input)
    return next(parseAds(input, parser), None)


def parse(input: Input) -> ClassAd:
    """Version 1's name for `parseOne` of new syntax."""
    return parseOne(input, Parser.New)


def parseOld(input: Input) -> ClassAd:
    """Version 1's name for `parseOne` of the long form."""
    return parseOne(input, Parser.Old)


def parseOldAds(input: Input) -> Iterator[ClassAd]:
    """Version 1's name for `parseAds` of the long form."""
    return parseAds(input, Parser.Old)


def ads_in(texts: Iterable[str], source: str | None, format: str | None = None) -> Iterator[ClassAd]:
    """The ads in clean text."""
    if format is None:
        format, texts = registry.detect(texts)
    yield from map(ClassAd.from_entries, registry.format_named(format).read(texts, source))


def read_ahead(ads: Iterator[ClassAd]) -> Iterator[ClassAd]:
    """The same ads, read in growing batches with the garbage collector paused. The source must not block.

    Ads hold no cycles, yet the collector would spend a third of the time looking through them.
    """
    size = 1
    while True:
        batch: list[ClassAd] = []
        collecting = gc.isenabled()
        gc.disable()
        try:
            try:
                batch.extend(islice(ads, size))
            finally:
                if collecting:
                    gc.enable()
        except Exception:
            yield from batch  # the ads before a bad one come first
            raise
        yield from batch
        if len(batch) < size:
            return
        size = min(2 * size, _MOST_READ_AHEAD)


def _ads_in_blocks(blocks: Iterable[Any], source: str | None, format: str | None) -> Iterator[ClassAd]:
    return ads_in(clean_text(blocks, source), source, format)


def _format_name(parser: Parser) -> str | None:
    try:
        return _FORMAT_NAMES.get(Parser(parser))
    except ValueError:
        raise ClassAdEnumError(f"{parser!r} is not a classad.Parser") from None


def _stream_name(stream: object) -> str | None:
    name = getattr(stream, "name", None)
    return name if isinstance(name, str) else None


def _ads_in_stream(
    stream: Any, pieces_of: Callable[[Any], Iterator[Any]], format: str | None
) -> Iterator[ClassAd]:
    """A reader runs ahead of its ads, so a later call goes on with it, unless the stream has moved since."""
    ads, position = _readers.pop(stream, (None, None))
    if ads is None or position != _position(stream):
        ads = _ads_in_blocks(pieces_of(weakref.proxy(stream)), _stream_name(stream), format)
        if pieces_of is blocks_of and stream.seekable():
            ads = read_ahead(ads)
    for ad in ads:
        _readers[stream] = ads, _position(stream)
        yield ad
    _readers.pop(stream, None)


def _lines(stream: Any) -> Iterator[Any]:
    while line := stream.readline(BLOCK):
        yield line


def _position(stream: IO[Any]) -> int | None:
    with suppress(OSError, ValueError):  # a pipe, or closed by now
        return stream.tell()
    return None
