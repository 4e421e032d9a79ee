"""The Grid Engines in use, and everything in which their rules differ."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, eq=False, repr=False)
class Dialect:
    """One kind of Grid Engine. It compares equal to its name: "sge", "ocs" or "uge".

    The rest of the package reads these fields, and never tests the name.
    """

    name: str
    title: str
    # False if its rules were only read about, or if a dump is only taken to be of this kind. What it may
    # refuse then draws a note, and no rejection.
    is_certain: bool = True

    @staticmethod
    def named(name: "str | Dialect") -> "Dialect":
        """Return the dialect of that name. Raises `ValueError` for an unknown name."""
        if isinstance(name, Dialect):
            return name
        if name not in NAMES:
            raise ValueError(f"the dialect is one of {', '.join(NAMES)}, not {name!r}")
        return DIALECTS[NAMES.index(name)]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, str | Dialect) and self.name == str(other)

    def __hash__(self) -> int:
        return hash(self.name)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Dialect {self.name}: {self.title}>"


SGE = Dialect("sge", "Son of Grid Engine 8.1.9")
OCS = Dialect("ocs", "Open Cluster Scheduler 9")
UGE = Dialect("uge", "Univa/Altair Grid Engine", is_certain=False)
PRESUMED_SGE = replace(SGE, is_certain=False)  # for a dump that shows no sign of any dialect

DIALECTS = (SGE, OCS, UGE)
NAMES = tuple(dialect.name for dialect in DIALECTS)
