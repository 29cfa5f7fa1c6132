"""What a migration ends at, and the stages that take it there."""

from typing import NamedTuple


class Stage(NamedTuple):
    """Its rules see the text that the stages before it left."""

    name: str
    rules: tuple[str, ...]  # names of rules and groups; one that an earlier stage has stays there


class Target(NamedTuple):
    summary: str
    stages: tuple[Stage, ...]
    packages: tuple[str, ...]  # that an old program needs in the end, as PEP 508 writes them
