"""What the whole project says about one module."""

from enum import Enum
from typing import NamedTuple

from tfcodemod.analysis.project.sign import Sign

Version = tuple[int, int]


class Era(str, Enum):
    """What code was written for."""

    TF1_GRAPH = "tf1"
    TF1_EAGER = "tf1-eager"
    TF2_KERAS2 = "keras2"
    CURRENT = "current"
    UNKNOWN = "unknown"

    @property
    def is_tf1(self) -> bool:
        return self in (Era.TF1_GRAPH, Era.TF1_EAGER)


class Dialect(str, Enum):
    PYTHON2 = "python2"  # it cannot run on Python 3, or no program that imports it can
    PROBABLY_PYTHON2 = "probably-python2"  # only hints say so
    EITHER = "either"
    PYTHON3 = "python3"


class Doubt(NamedTuple):
    """What hints suggest and nothing proves."""

    program: str
    hints: str  # in words
    supposed: str  # the value of --from that confirms it
    otherwise: str  # and the one that denies it


# In place of a doubt. What rests on one of these counts only where an earlier run noted it.
OUTWEIGHED = Doubt("", "its pins are current", "", "")
REMEMBERED = Doubt("", "an earlier run found it old", "", "")


class ModuleFacts(NamedTuple):
    era: Era
    evidence: str  # why that era, in words
    on_v1: bool  # plain `tensorflow` means today's `tensorflow.compat.v1` here
    dialect: Dialect
    signs: Sign  # its own
    program_signs: Sign  # of all modules in the programs that it is part of
    program_eras: frozenset[Era]
    is_entry: bool  # it is run, or nothing in the project imports it
    imports: tuple[str, ...]  # the project's files
    old_libraries: frozenset[str]  # written for a release of these that computed something else
    latest_keras: Version | None  # that it can have run on
    latest_tensorflow: Version | None
    doubts: tuple[Doubt, ...] = ()  # where these facts are only supposed

    @property
    def is_shared(self) -> bool:
        """Whether programs of different eras import it, so that it must switch nothing."""
        return len(self.program_eras) > 1

    @property
    def is_only_in_old_programs(self) -> bool:
        return bool(self.program_eras) and Era.CURRENT not in self.program_eras

    @property
    def in_graph_mode(self) -> bool:
        return self.era is Era.TF1_GRAPH or (
            bool(self.program_signs & Sign.DISABLES_EAGER) and self.era is not Era.TF1_EAGER
        )
