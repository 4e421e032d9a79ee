"""A collection of ads that can be queried and matched, as a collector and a negotiator would."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from classad.api.ad import ClassAd, ExprTree, as_ad, as_ads, seconds_since_1970
from classad.columns.scan import Columns, Scan
from classad.errors import ClassAdValueError
from classad.evaluation.evaluate import evaluate_attribute
from classad.identity import name_of
from classad.syntax.literals import fold_case

if TYPE_CHECKING:
    from classad.analysis.report import Analysis, SlotAnalysis
    from classad.api.ad import AnyAd, Moment

DEFAULT_LIFETIME = 900
"""Seconds that an ad with no `ClassAdLifetime` lasts. This is HTCondor's `CLASSAD_LIFETIME`."""


class Pool:
    """A collection of ads, usually slots, that can be queried and matched against jobs.

    The pool holds the ads themselves, in order, and sees any change made to one. Ads of HTCondor's `classad2`
    are copied instead. Several threads may read a pool at once. Wherever a method takes `now`, in seconds
    since 1970 or as a `datetime`, that sets the clock.

    >>> pool = Pool(classad.read_ads("slots.ads"))
    >>> [slot["Machine"] for slot in pool.query("Cpus >= 8")]
    ['big.example.org', 'gpu.example.org']
    """

    def __init__(self, ads: Iterable[AnyAd] = ()) -> None:
        self._ads = dict(enumerate(as_ads(ads)))  # by a serial number, in order
        self._next_serial = len(self._ads)
        self._heard: dict[int, int] = {}
        self._directory: _Directory | None = None
        self._updates = 0
        self._columns: tuple[int, Columns] | None = None  # as they were after that many updates

    def query(self, constraint: str | ExprTree = "true", *, now: Moment = None) -> list[ClassAd]:
        """The ads for which the constraint is true, in the pool's order. A string is in new syntax."""
        scan = self._scan(None, now)
        found: list[ClassAd] = scan.ads.take(scan.select(ExprTree(constraint).node)).tolist()
        return found

    def matches(self, job: AnyAd, *, now: Moment = None) -> list[ClassAd]:
        """The ads that match the job both ways: best job `Rank` first, and ties in the pool's order."""
        job = as_ad(job)
        scan = self._scan(job, now)
        mask = scan.matching()
        rows = scan.by_rank(mask) if "rank" in job.entries and mask.any() else mask.nonzero()[0]
        found: list[ClassAd] = scan.ads.take(rows).tolist()
        return found

    def analyze(self, job: AnyAd, *, now: Moment = None) -> Analysis:
        """Why the job matches the slots that it does, and not the others. `str()` of it is a report."""
        return next(self.analyze_each([job], now=now))

    def analyze_each(self, jobs: Iterable[AnyAd], *, now: Moment = None) -> Iterator[Analysis]:
        """The analysis of each job in turn. Jobs that differ only in unread constants are analysed once."""
        from classad.analysis.alike import analyses

        return analyses(as_ads(jobs), self._scan(None, now))

    def analyze_slot(self, slot: AnyAd, *, now: Moment = None) -> SlotAnalysis:
        """For a pool of jobs: which of them a slot would take, and why not the others."""
        from classad.analysis.analyze import analyze_slot

        slot = as_ad(slot)
        return analyze_slot(slot.entries, self._scan(slot, now))

    def advertise(self, ad: AnyAd, *, now: Moment = None) -> None:
        """Add an ad, or put it in the place of the one that has its name. Its lifetime starts again."""
        ad = as_ad(ad)
        serials = self._serials(ad)
        for duplicate in serials[1:]:
            self._remove(duplicate)
        self._put(serials[0] if serials else self._next_serial, ad, now)

    def replace(self, old: AnyAd | str, new: AnyAd, *, now: Moment = None) -> None:
        """Put `new` in the place of `old`, which is an ad in the pool or the name of one."""
        self._put(self._existing(old)[0], as_ad(new), now)

    def withdraw(self, ad: AnyAd | str) -> None:
        """Remove an ad from the pool. Give the ad, or its name."""
        for serial in self._existing(ad):
            self._remove(serial)

    def expire(self, *, now: Moment = None, lifetime: float = DEFAULT_LIFETIME) -> list[ClassAd]:
        """Remove and return the ads that are older than their `ClassAdLifetime`, or else `lifetime` seconds.

        An ad's age counts from when it was last advertised, or else from its `LastHeardFrom`. With neither,
        it stays.
        """
        moment = _seconds(now)
        expired = []
        for serial, ad in list(self._ads.items()):
            heard = self._heard.get(serial, _number(ad, "lastheardfrom", moment))
            if moment - heard > _number(ad, "classadlifetime", lifetime):
                expired.append(ad)
                self._remove(serial)
        return expired

    def __len__(self) -> int:
        return len(self._ads)

    def __iter__(self) -> Iterator[ClassAd]:
        return iter(list(self._ads.values()))

    def __repr__(self) -> str:
        return f"<Pool of {len(self):,} ad{'s' * (len(self) != 1)}>"

    def __getstate__(self) -> dict[str, Any]:
        own = {"_ads": dict(self._ads), "_heard": dict(self._heard), "_directory": None, "_columns": None}
        return self.__dict__ | own

    def _scan(self, job: ClassAd | None, now: Moment) -> Scan:
        # The two are stored as one, so that no reader in another thread pairs old columns with a new count.
        seen, columns = self._columns or (self._updates, Columns(list(self._ads.values())))
        if seen != self._updates:
            seen, columns = self._updates, columns.holding(list(self._ads.values()))
        columns = columns.current()
        self._columns = seen, columns
        return Scan(columns, None if job is None else job.entries, seconds_since_1970(now))

    def _serials(self, ad: ClassAd | str) -> list[int]:
        if self._directory is None:
            self._directory = _Directory(self._ads)
        return self._directory.find(ad)

    def _existing(self, given: AnyAd | str) -> list[int]:
        ad = given if isinstance(given, str) else as_ad(given)
        serials = self._serials(ad)
        if not serials:
            name = ad if isinstance(ad, str) else name_of(ad.entries)
            raise ClassAdValueError(
                f"the pool has no ad named {name!r}" if name else "the pool lacks this ad"
            )
        return serials

    def _put(self, serial: int, ad: ClassAd, now: Moment) -> None:
        self._ads[serial], self._heard[serial] = ad, _seconds(now)
        self._next_serial = max(self._next_serial, serial + 1)
        self._updates += 1
        if self._directory is not None:
            self._directory.enter(serial, ad)

    def _remove(self, serial: int) -> None:
        del self._ads[serial]
        self._heard.pop(serial, None)
        self._updates += 1
        if self._directory is not None:
            self._directory.strike(serial)


class _Directory:
    """Finds the serial numbers of ads by the objects themselves, or by their names."""

    def __init__(self, ads: dict[int, ClassAd]) -> None:
        self._serials: dict[int | str, list[int]] = {}
        self._keys: dict[int, list[int | str]] = {}
        for serial, ad in ads.items():
            self.enter(serial, ad)

    def find(self, ad: ClassAd | str) -> list[int]:
        keys = [fold_case(ad)] if isinstance(ad, str) else _keys_of(ad)
        return next((sorted(self._serials[key]) for key in keys if key in self._serials), [])

    def enter(self, serial: int, ad: ClassAd) -> None:
        self.strike(serial)
        self._keys[serial] = _keys_of(ad)
        for key in self._keys[serial]:
            self._serials.setdefault(key, []).append(serial)

    def strike(self, serial: int) -> None:
        for key in self._keys.pop(serial, []):
            self._serials[key].remove(serial)
            if not self._serials[key]:
                del self._serials[key]


def _keys_of(ad: ClassAd) -> list[int | str]:
    name = name_of(ad.entries)
    return [id(ad)] if name is None else [id(ad), fold_case(name)]


def _seconds(now: Moment) -> int:
    seconds = seconds_since_1970(now)
    return int(time.time()) if seconds is None else seconds


def _number(ad: ClassAd, key: str, default: float) -> float:
    value = evaluate_attribute(key, ad.entries)
    return value if type(value) in (int, float) else default
