"""One row of the table that feeds every report."""

from dataclasses import dataclass
from enum import Enum

from tfcodemod.analysis.project.facts import OUTWEIGHED, REMEMBERED, Doubt
from tfcodemod.rule.fix import Fix
from tfcodemod.source.edit import Place


class Grade(str, Enum):
    SAFE = "safe"
    UNSAFE = "unsafe"
    MANUAL = "manual"


class Aside(str, Enum):
    """What a conversion says of a program, where there is nothing to mend."""

    REMARK = "remark"
    TIE = "tie"  # to TensorFlow


@dataclass(frozen=True, eq=False)
class Finding:
    """Offsets and places are those of the original text. Findings compare by identity."""

    path: str
    start: int
    end: int
    place: Place
    end_place: Place
    source_line: str
    grade: Grade
    message: str
    fix: Fix | None = None
    evidence: str = ""
    on_demand: bool = False  # listed and applied only where another fix needs it
    lingers: bool = False  # other fixes erase its evidence, so it stands until its line changes
    said_once: bool = False  # nothing can be done about it, so later runs do not remember it
    rule: str = ""
    aside: Aside | None = None
    program: str = ""  # the one that it stops, if not all those of its file
    # The engine sets the rest.
    doubts: tuple[Doubt, ...] = ()  # on which it rests
    is_follow_up: bool = False  # it shows only in what another fix wrote
    is_edited: bool = False  # the user wrote its fix

    @property
    def needs_a_note(self) -> bool:
        return bool(self.doubts) and {OUTWEIGHED, REMEMBERED}.issuperset(self.doubts)

    @property
    def order(self) -> tuple[str, int, int, str, str]:
        return self.path, self.start, -self.end, self.rule, self.message


@dataclass(frozen=True, order=True)
class Problem:
    """A file that could not be done, or a rule that failed on it."""

    path: str
    line: int
    cause: str
