"""What a migration ends at, and the stages that take it there."""

from typing import NamedTuple


class Stage(NamedTuple):
    """Its rules see the text that the stages before it left."""

    name: str
    rules: tuple[str, ...]  # names, and folders with a final slash; an earlier stage's stay there

    def has(self, rule: str, folder: str) -> bool:
        return any(
            rule == it or (it[-1] == "/" and f"{folder}/".startswith(it)) for it in self.rules
        )


class Target(NamedTuple):
    summary: str
    stages: tuple[Stage, ...]
    packages: tuple[str, ...]  # that an old program needs in the end, as PEP 508 writes them
