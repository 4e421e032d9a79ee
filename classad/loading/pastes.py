"""Text as people paste it: ads among prompts and prose, and the report of `condor_q -better-analyze`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import groupby

from classad.api.ad import ClassAd
from classad.errors import ClassAdParseError
from classad.formats.layout import BANNER, COMMENT, SPACE
from classad.formats.long import parse_line
from classad.identity import Status
from classad.syntax.nodes import Entry, put
from classad.syntax.parser import parse
from sgeexpr.common.diagnostics.text import one_line
from sgeexpr.common.diagnostics.wording import listing

Warn = Callable[[str], object]

_LONGEST_JUDGED = 160  # characters of a line, which keeps the patterns quick on any text
_PROMPT = re.compile(
    r"\s*(```|~~~|(\(\S+\) )?(\[?[\w.-]+@[\w.-]+[^=$#%>]*|[\w.~/:\\-]*)[$%>]( |$)|\[\S+@.*\]#)"
)
_FILLER = re.compile(rf"{SPACE}({BANNER}|{COMMENT}|$)")
_STARTS_ATTRIBUTE = re.compile(rf"{SPACE}[\w.+]+\s*=")
_STARTS_BRACKETS = re.compile(r"\s*([\[{]|<[?!c])")
_PART_OF_BRACKETS = re.compile(r"""\s*[\[\]{}<",]|.*[\]}>][,;]?\s*$""")
_SENTENCE = re.compile(r"\s*[^\W\d][^=&|<>\"]*([ ,][^\W\d]+[^=&|<>\"]*|[.,:!?]\s*)")
_OUTSIDE_STRINGS = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|\x1b\[[\d;]*[mK]|\xa0')  # colours and no-break spaces
_QUOTED_MAIL = re.compile(r"(?m)^(?:> ?)+")

_HEADING = re.compile(
    r"(?m)^[ \t>]*The Requirements expression for (?:job (\d+)\.(\d+)|your job) is:?[ \t]*\n(?:[ \t>]*\n)*"
)
_PARAGRAPH = r"((?:[ \t>]*[^\s>].*\n?)*)"
_ATTRIBUTES = re.compile(rf"defines the following attributes:[ \t]*\n[ \t>]*\n{_PARAGRAPH}")
_UNIT = re.compile(r"(?i) \([km]b\)$")
_STATUS = re.compile(r"(?m)^[ \t>]*0*(\d+)\.0*(\d+): +Job is (running|removed|completed|held)\b")


def without_prose(text: str, source: str, warn: Warn, *, whole: bool) -> str:
    """The text with each line that is not part of an ad made blank, so that the others keep their numbers.

    A line that may be a damaged attribute stays, for the reader to refuse. So does a text with no ad in it.
    Unless the text is the `whole` input, only what comes before the first ad is looked at.
    """
    if whole and ("\x1b" in text or "\xa0" in text):
        text = _OUTSIDE_STRINGS.sub(lambda found: found[1] or " " * (found[0] == "\xa0"), text)
    if whole and re.search(r"(?m)^> ?\w+ = ", text) and not re.search(r"(?m)^[ \t]*+\w+ = ", text):
        text = _QUOTED_MAIL.sub("", text)
    lines = text.split("\n")
    first = next((place for place, line in enumerate(lines) if _is_in_ad(line, _STARTS_BRACKETS)), None)
    if first is None or re.search(r"(?m)^[ \t]*+/\*", text):  # a comment may span lines
        return text
    if whole and not _STARTS_BRACKETS.match(lines[first]):
        strays = list(_strays_in_long_form(lines))
    else:
        ends = (end for end in range(len(lines), 0, -1) if _is_in_ad(lines[end - 1], _PART_OF_BRACKETS))
        after = range(next(ends), len(lines)) if whole else ()
        strays = [place for place in (*range(first), *after) if not _FILLER.match(lines[place])]
    if strays:
        numbers = f"line{'s' * (len(strays) > 1)} {listing(place + 1 for place in strays)}"
        example = one_line(lines[strays[0]].strip()[:60])
        warn(f"{source}: passed over {numbers}, as not part of an ad: {example}")
    for place in strays:
        lines[place] = ""
    return "\n".join(lines)


def _strays_in_long_form(lines: list[str]) -> Iterator[int]:
    """Just after an attribute, what is neither a prompt nor a last sentence may be the rest of it."""
    kinds = ["" if _FILLER.match(line) else "ad" if _is_attribute(line) else "other" for line in lines] + [""]
    for kind, run in groupby(range(len(lines)), kinds.__getitem__):
        places = list(run)
        start = lines[places[0]]
        if kind == "other" and (
            kinds[places[0] - 1] != "ad"
            or _is_prompt(start)
            or (_SENTENCE.fullmatch(start[:_LONGEST_JUDGED]) and kinds[places[-1] + 1] != "ad")
        ):
            yield from places


def _is_in_ad(line: str, brackets: re.Pattern[str]) -> bool:
    return not (_FILLER.match(line) or _is_prompt(line)) and bool(brackets.match(line) or _is_attribute(line))


def _is_prompt(line: str) -> bool:
    return bool(_PROMPT.match(line[:_LONGEST_JUDGED]))


def _is_attribute(line: str) -> bool:
    if _STARTS_ATTRIBUTE.match(line):
        return True
    try:
        return not _is_prompt(line) and bool(parse_line(line))
    except ClassAdParseError:
        return False


def is_analysis(text: str) -> bool:
    """Whether this is the output of `condor_q -better-analyze`, and not ads with that pasted beside them."""
    return bool(_HEADING.search(text)) and not re.search(r'(?m)^[ \t]*+MyType = "', text)


def analysed_jobs(text: str, source: str, warn: Warn) -> list[ClassAd]:
    """The jobs in the output of `condor_q -better-analyze`."""
    headings = list(_HEADING.finditer(text))
    statuses = {found.group(1, 2): Status[found[3].upper()] for found in _STATUS.finditer(text)}
    jobs = []
    for heading, end in zip(headings, [*[later.start() for later in headings[1:]], len(text)], strict=False):
        job = ClassAd({"MyType": "Job", "RequestCpus": 1})  # the report leaves out a request for one core
        if heading[1]:
            job.update(ClusterId=int(heading[1]), ProcId=int(heading[2]))
            job["JobStatus"] = statuses.get((str(job["ClusterId"]), str(job["ProcId"])), Status.IDLE)
        position = heading.end()
        try:
            paragraph = re.compile(_PARAGRAPH).match(text, position, end)
            requirements = _QUOTED_MAIL.sub("", paragraph[0] if paragraph else "")
            put(job.entries, Entry("Requirements", parse(requirements, old=True)))
            if listed := _ATTRIBUTES.search(text, position, end):
                for line in re.finditer(r"(?m)^[ \t>]*(\w+ = .*)", listed[1]):
                    position = listed.start(1) + line.start()
                    put(job.entries, parse_line(_UNIT.sub("", line[1].rstrip())))
        except ClassAdParseError as error:
            raise error.within(source, text.count("\n", 0, position) + 1) from None
        jobs.append(job)
    warn(
        f"{source}: this report has only the attributes that the job's Requirements read, and a slot's START"
        " may read others. `condor_q -long` gives them all"
    )
    return jobs
