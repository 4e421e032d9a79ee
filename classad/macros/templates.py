"""The templates that `use CATEGORY : name` brings in."""

from __future__ import annotations

_FRAGMENTS = {
    "NonCondorLoadAvg": "(LoadAvg - CondorLoadAvg)",
    "CpuIdle": "($(NonCondorLoadAvg) <= $(BackgroundLoad))",
    "CpuBusy": "($(NonCondorLoadAvg) >= $(HighLoad))",
    "KeyboardBusy": "(KeyboardIdle < $(MINUTE))",
    "KeyboardNotBusy": "($(KeyboardBusy) == False)",
    "ConsoleBusy": "(ConsoleIdle  < $(MINUTE))",
    "MachineBusy": "($(CpuBusy) || $(KeyboardBusy))",
}
_DESKTOP = _FRAGMENTS | {
    "START": (
        '((KeyboardIdle > $(StartIdleTime)) && ( $(CpuIdle) || (State != "Unclaimed" && State != "Owner")) )'
    ),
    "IS_OWNER": "(START =?= False)",
    "MaxJobRetirementTime": "0",
}


def template(category: str, name: str, arguments: list[str]) -> dict[str, str] | None:
    """What `use CATEGORY : name(arguments)` sets, or `None` for a template that is not known here."""
    number, *rest = arguments or ["1"]
    number = number or "1"
    match category.lower(), name.lower():
        case "role" | "security", _:  # which daemons run and who may talk to them
            return {}
        case "policy", "always_run_jobs":
            return {
                **dict.fromkeys(["START", "CONTINUE", "WANT_VACATE"], "True"),
                **dict.fromkeys(["SUSPEND", "PREEMPT", "KILL", "WANT_SUSPEND"], "False"),
                "PREEMPTION_REQUIREMENTS": "False",
                "MaxJobRetirementTime": "2147483647",
                "NEGOTIATOR_CONSIDER_PREEMPTION": "False",
            }
        case "policy", "desktop":
            return _DESKTOP
        case "feature", "policy_expr_fragments":
            return _FRAGMENTS
        case "feature", "partitionableslot":
            return _slot_type(number, "1", ", ".join(rest) or "100%", "true")
        case "feature", "staticslots":
            return _slot_type(number, rest[0] if rest else "$(NUM_CPUS)", ", ".join(rest[1:]), "false")
    return None


def _slot_type(number: str, count: str, shares: str, partitionable: str) -> dict[str, str]:
    return {
        f"NUM_SLOTS_TYPE_{number}": count,
        f"SLOT_TYPE_{number}": shares,
        f"SLOT_TYPE_{number}_PARTITIONABLE": partitionable,
    }
