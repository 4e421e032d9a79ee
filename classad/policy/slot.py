"""What the startd does with a running job: `PREEMPT` evicts it, and `WANT_HOLD` turns that into a hold."""

from __future__ import annotations

from classad.api.ad import ClassAd, ExprTree
from classad.config.configuration import Config
from classad.config.matched import claimed_slot
from classad.config.shares import STANDARD
from classad.evaluation.evaluate import evaluate, evaluate_attribute
from classad.identity import Status
from classad.macros.functions import truth as switch
from classad.macros.table import expression
from classad.policy.decisions import Decision, Finding, number, whole_number
from classad.runtime.operators import truth
from classad.runtime.scope import Result
from classad.runtime.values import to_node
from classad.syntax.literals import UNDEFINED
from classad.syntax.nodes import Attribute, Entries, Entry, Literal, Node
from classad.syntax.unparse import unparse

_SETTINGS = ("PREEMPT", "SUSPEND", "WANT_SUSPEND", "WANT_HOLD", "WANT_HOLD_REASON", "WANT_HOLD_SUBCODE")
_HELD_BY_STARTD = 21


class SlotPolicy:
    """The policy of one machine. A job is taken to run on its first slot that is large enough."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._slots = config.slots()
        settings = config.macros.seen_by("startd")
        names = [*_SETTINGS, *(f"MODIFY_REQUEST_EXPR_REQUEST{name.upper()}" for name in STANDARD)]
        self._trees = {name: expression(name, value) for name in names if (value := settings.get(name))}

    @classmethod
    def of(cls, config: Config) -> SlotPolicy | None:
        """The policy of a configuration, or None if its slots never evict a job."""
        preempt = config.macros.seen_by("startd").get("PREEMPT")
        return None if preempt is None or switch(preempt.text.strip()) is False else cls(config)

    def check(self, job: Entries, now: int) -> Decision | None:
        """The eviction or the hold, once the job's retirement time is nearly used up."""
        run = _Run(self._claimed(job, now), job, now)
        may_preempt = number(job, "JobStatus") == Status.SUSPENDED or not run.holds("WANT_SUSPEND")
        if not (may_preempt and run.holds("PREEMPT") and run.has_retired()):
            return None
        if not run.holds("WANT_HOLD"):
            return Decision("vacate", "PREEMPT", "The slot's PREEMPT expression evaluated to TRUE")
        reason = run.value("WANT_HOLD_REASON")
        if not (reason and isinstance(reason, str)):
            test = f"WANT_HOLD = {unparse(self._trees['WANT_HOLD'], old=True)}"
            reason = (
                f"The startd put this job on hold.  (At preemption time, WANT_HOLD evaluated to true: {test})"
            )
        subcode = whole_number(run.value("WANT_HOLD_SUBCODE")) or 0
        return Decision("hold", "WANT_HOLD", reason, _HELD_BY_STARTD, subcode)

    def explain(self, job: Entries, now: int) -> list[Finding]:
        """The values of `PREEMPT` and `WANT_HOLD`, and of `SUSPEND` if the slot would suspend the job."""
        run = _Run(self._claimed(job, now), job, now)
        both = ClassAd.from_entries(run.job | run.slot)
        findings = []
        for name in ("PREEMPT", "WANT_HOLD", *["SUSPEND"] * run.holds("WANT_SUSPEND")):
            if name in self._trees:
                value = run.value(name)
                missing = both.externalRefs(ExprTree(self._trees[name])) if value is UNDEFINED else []
                findings.append(Finding(name, unparse(to_node(value), old=True), missing))
        return findings

    def _claimed(self, job: Entries, now: int) -> Entries:
        def fits(slot: ClassAd) -> bool:
            return all((number(job, "Request" + name) or 0) <= slot[name] for name in STANDARD)

        chosen = next(filter(fits, self._slots), self._slots[0])
        slot = claimed_slot(chosen, ClassAd.from_entries(job), self._config)
        for name in STANDARD:
            given = number(job, name + "Provisioned")
            if given is not None:
                slot[name] = given
            elif "PartitionableSlot" in slot:
                slot[name] = to_node(evaluate(self._rounded_request(name), job, chosen.entries, now))
        began = number(job, "JobCurrentStartDate") or now
        slot.update(JobStart=began, EnteredCurrentState=began, EnteredCurrentActivity=began)
        slot.update(TotalJobRunTime=now - began)
        if number(job, "JobStatus") == Status.SUSPENDED:
            slot.update(
                Activity="Suspended", EnteredCurrentActivity=number(job, "EnteredCurrentStatus") or now
            )
        slot.update({name: self._trees[name] for name in _SETTINGS if name in self._trees})
        return slot.entries

    def _rounded_request(self, resource: str) -> Node:
        return self._trees.get(f"MODIFY_REQUEST_EXPR_REQUEST{resource.upper()}") or Attribute(
            "Request" + resource
        )


class _Run:
    """A job on its slot, at one moment."""

    def __init__(self, slot: Entries, job: Entries, now: int) -> None:
        state = "Suspended" if number(job, "JobStatus") == Status.SUSPENDED else "Running"
        self.slot, self.now = slot, now
        self.job = job | {"jobstate": Entry("JobState", Literal(state))}  # the starter reports it

    def value(self, name: str) -> Result:
        return evaluate_attribute(name.lower(), self.slot, self.job, self.now)

    def holds(self, name: str) -> bool:
        return truth(self.value(name)) is True

    def has_retired(self) -> bool:
        """Eviction starts early enough for the time to vacate to end with the retirement."""
        remaining = self._least("MaxJobRetirementTime", "MaxJobRetirementTime")
        remaining -= whole_number(self.value("TotalJobRunTime")) or 0
        return remaining <= max(self._least("MachineMaxVacateTime", "JobMaxVacateTime"), 0)

    def _least(self, offered: str, asked: str) -> int:
        """The slot's allowance of time, unless the job asks for less."""
        allowance = whole_number(self.value(offered)) or 0
        wish = whole_number(evaluate_attribute(asked.lower(), self.job, self.slot, self.now))
        return allowance if wish is None else min(allowance, wish)
