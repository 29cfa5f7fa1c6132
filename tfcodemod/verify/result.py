"""The answer of a verification."""

from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from tfcodemod.verify.comparison.basis import Basis
from tfcodemod.verify.comparison.differences import Difference
from tfcodemod.verify.comparison.locate import Origin
from tfcodemod.verify.record import Record, Site


class Verdict(Enum):
    AGREE = "agree"
    DIFFER = "differ"
    NOT_COMPARABLE = "not comparable"

    @property
    def exit_code(self) -> int:
        return {Verdict.AGREE: 0, Verdict.DIFFER: 1, Verdict.NOT_COMPARABLE: 3}[self]


class NearFix(NamedTuple):
    """A finding of the migration. `line` counts in the old code."""

    path: str
    line: int
    rule: str
    grade: str
    message: str


@dataclass
class Result:
    """In a result that is not comparable, `difference` may be one between two old runs."""

    verdict: Verdict
    reason: str
    command: list[str]
    old: Record
    new: Record | None = None
    difference: Difference | None = None
    origin: Origin | None = None
    frames: list[Site] = field(default_factory=list)
    fixes: list[NearFix] = field(default_factory=list)
    basis: Basis | None = None

    @property
    def partings(self) -> list[Origin | Difference]:
        """Where the sides part, the likeliest cause first."""
        return [parting for parting in (self.origin, self.difference) if parting]

    @property
    def site(self) -> Site | None:
        """The line of the new code that is to answer for the difference."""
        return self.partings[0].site if self.partings else None

    @property
    def notes(self) -> list[str]:
        return list(dict.fromkeys(self.old.notes + (self.new.notes if self.new else [])))


def compared(record: Record) -> dict[str, int]:
    """How many things of each kind the record offers for comparison."""
    return {
        "results": sum(len(step.values) for step in record.steps),
        "variables": len(record.variables),
        "final values": len(record.finals),
        "printed lines": len(record.lines),
    }
