"""One finished job or task, in the same units whichever Grid Engine wrote it."""

import math
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sgeexpr.wildcard.glob import fnmatch

RawRequest = tuple[str | None, str, str, str]  # category, owner, group and project, as written

_OPTION = re.compile(r"(?:^| +)(-[A-Za-z_]+)(?= |$)")
_ABOUT_THE_OWNER = ("-U", "-u")  # the access lists that hold the user, and the user if a quota counts by user
_LISTS = ("-l", "-q", "-masterq", "-masterl")  # one word, even with blanks in it


class Submission(NamedTuple):
    """A request, with the user, group and project that made it."""

    words: tuple[str, ...]  # qsub options
    owner: str
    group: str
    project: str | None


class Record(NamedTuple):
    """The fields of accounting(5), in its order. Times are seconds since 1970, and 0 for never."""

    qname: str
    hostname: str
    group: str
    owner: str
    job_name: str
    job_number: int
    account: str
    priority: int
    submission_time: float
    start_time: float
    end_time: float
    failed: int
    exit_status: int
    ru_wallclock: float
    ru_utime: float
    ru_stime: float
    ru_maxrss: float
    ru_ixrss: float
    ru_ismrss: float
    ru_idrss: float
    ru_isrss: float
    ru_minflt: float
    ru_majflt: float
    ru_nswap: float
    ru_inblock: float
    ru_oublock: float
    ru_msgsnd: float
    ru_msgrcv: float
    ru_nsignals: float
    ru_nvcsw: float
    ru_nivcsw: float
    project: str | None
    department: str | None
    granted_pe: str | None
    slots: int
    task_number: int  # 0 unless it is an array job
    cpu: float  # seconds
    mem: float  # GiB seconds
    io: float  # GiB
    category: str | None  # the request as the scheduler grouped it; None if the source does not show it
    iow: float  # seconds
    pe_taskid: str | None  # set on the extra records of a parallel job's tasks
    maxvmem: float  # bytes
    arid: int = 0
    ar_submission_time: float = 0.0

    @property
    def words(self) -> tuple[str, ...] | None:
        """The request as qsub options, or None if the source does not show it."""
        return None if self.category is None else request_words(self.category, self.project)

    def to_dict(self) -> dict[str, object]:
        """Return the fields by name."""
        return self._asdict()


class WantedJob:
    """The argument of `qacct -j`: a number if it starts with a digit, and else a C pattern for names."""

    def __init__(self, text: str) -> None:
        digits = re.match("[0-9]{1,18}", text)
        self._pattern, self._number = text, int(digits[0]) if digits else None
        # Some text that every record of the job holds as it is.
        self.literal = str(self._number) if digits else re.split(r"[^A-Za-z0-9_.-]", text.lstrip("*?"))[0]
        place = rf'(?:[^:]*+:){{5}}0*{self._number}:|.*"job_number"\s*:\s*{self._number}\b'
        self._place = re.compile(place if digits else "")

    def __call__(self, record: Record) -> bool:
        """Whether a record is of this job."""
        return (
            fnmatch(self._pattern, record.job_name)
            if self._number is None
            else record.job_number == self._number
        )

    def may_be_in(self, line: str) -> bool:
        """Whether a line of an accounting file is worth parsing."""
        return self.literal in line and self._place.match(line) is not None


def optional_name(text: str) -> str | None:
    """A name, or None where Grid Engine writes NONE."""
    return None if text in ("NONE", "") else text


def from_fields(fields: Mapping[str, object]) -> Record:
    """Make a record, with nothing or zero for each field that is not given. Raises ValueError."""
    for name in ("qname", "hostname", "owner", "job_number"):
        if name not in fields:
            raise ValueError(f"it has no {name}")
    return Record._make(fields.get(name, blank) for name, blank in _BLANKS.items())


KINDS: dict[str, object] = dict(Record.__annotations__)
_BLANKS = {name: kind() if isinstance(kind, type) else None for name, kind in KINDS.items()}


def real(text: str | float) -> float:
    """Read a number. Raises ValueError for anything that sums or JSON could not take, such as NaN."""
    try:
        number = float(text)
    except (ValueError, TypeError, OverflowError):
        number = math.nan
    if not math.isfinite(number):
        raise ValueError(f'"{str(text)[:40]}" is no number')
    return number


def whole(text: str | float) -> int:
    """Read a number as an integer. Raises ValueError."""
    return int(real(text))


def request_words(category: str, project: str | None) -> tuple[str, ...]:
    """Turn a record's category, which only looks like a command line, into options that qsub takes.

    A category names the project only if some queue or quota does, so it is added.
    """
    _, *parts = _OPTION.split(category)
    names = parts[::2]
    words = [word for name, text in zip(names, parts[1::2], strict=True) for word in _option(name, text[1:])]
    return (*words, "-P", project) if project and "-P" not in names else tuple(words)


def _option(name: str, text: str) -> Iterator[str]:
    if name == "-binding":
        yield from _binding(text.split())
    elif name in _LISTS:
        yield from (name, text)
    elif name not in _ABOUT_THE_OWNER:
        yield from ("-now" if name == "-I" else name, *text.split())


def _binding(words: list[str]) -> list[str]:
    """Univa spells out a structure: [instance] strategy, amount, socket, core, step, explicit cores."""
    if len(words) < 6:
        return ["-binding", *words]
    *instance, strategy, amount, socket, core, step, explicit = words
    spellings = {
        "linear_automatic": f"linear:{amount}",
        "linear": f"linear:{amount}:{socket},{core}",
        "striding_automatic": f"striding:{amount}:{step}",
        "striding": f"striding:{amount}:{step}:{socket},{core}",
        "explicit": f"explicit:{explicit.removeprefix('explicit:')}",
    }
    if strategy == "no_job_binding":
        return []
    return ["-binding", *instance, spellings.get(strategy, f"{strategy}:{amount}")]
