"""What a migration ends at, and the stages that take it there."""

from collections.abc import Callable
from typing import NamedTuple

from tfcodemod.analysis.project.facts import Era
from tfcodemod.analysis.project.sign import Sign

# The rule under which the engine says what became of whole programs.
CONVERSION = "conversion"


class Stage(NamedTuple):
    """Its rules see the text that the stages before it left."""

    name: str
    rules: tuple[str, ...]  # names, and folders with a final slash; an earlier stage's stay there

    def has(self, rule: str, folder: str) -> bool:
        return any(
            rule == it or (it[-1] == "/" and f"{folder}/".startswith(it)) for it in self.rules
        )


class Conversion(NamedTuple):
    """Stages that take a migrated program further: all the way, or not at all."""

    name: str  # of the group of its rules, and of the first target that has it
    result: str  # in words
    takes: Callable[[Era, Sign], bool]  # a program, by its era and the signs of its modules
    stages: tuple[Stage, ...]
    has_backends: bool = False  # its result needs TensorFlow only where a rule finds a tie


class Target(NamedTuple):
    summary: str
    stages: tuple[Stage, ...]
    packages: tuple[str, ...]  # that an old program needs after `stages`, as PEP 508 writes them
    conversions: tuple[Conversion, ...] = ()
