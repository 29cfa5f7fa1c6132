"""Whether an edit to a module leaves alone all that another module's questions read of it.

An edit renumbers terms. So a footprint walks from the names that were looked up through all that
was read, numbers the parts in the order of that walk, and keeps a digest of them.
"""

import hashlib
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from tfcodemod.analysis.flow.terms import UNKNOWN_TERM, Flow
from tfcodemod.analysis.values.reading import Index, Reads

# Where a term refers to other terms, and the terms that refer to a function or a class.
_OPERANDS = {
    **dict.fromkeys(
        ("text", "attribute", "slice", "element", "unpacked", "entered", "union"), (1,)
    ),
    **dict.fromkeys(("item", "mapping", "extended"), (1, 2)),
    **dict.fromkeys(("sequence", "collection"), (2,)),
    **dict.fromkeys(("unknown", "name", "constant"), ()),
    "operation": (2, 3),
    "call": (1, 2, 3),
}
_DEFINITIONS = {
    "function": "functions",
    "parameter": "functions",
    "class": "classes",
    "super": "classes",
}
_FIELDS = {
    "functions": {
        "owner": "classes",
        "defaults": "terms",
        "annotations": "terms",
        "returns": "terms",
    },
    "classes": {"bases": "terms", "members": "terms"},
}


class Footprint(NamedTuple):
    names: list[tuple[Index, str]]
    steps: str  # for each part that the walk meets, "1" if it was read
    digest: str


def footprint_of(reads: Reads) -> Footprint | None:
    """None where any edit counts."""
    read = {"terms": reads.terms, "functions": reads.functions, "classes": reads.classes}
    walk = _Walk(reads.flow, sorted(reads.names), lambda table, number: number in read[table])
    is_covered = walk.steps.count("1") == sum(map(len, read.values()))
    return Footprint(sorted(reads.names), "".join(walk.steps), walk.digest) if is_covered else None


def still_fits(footprint: Footprint, flow: Flow) -> bool:
    steps = iter(footprint.steps)
    return (
        _Walk(flow, footprint.names, lambda *_: next(steps, "") == "1").digest == footprint.digest
    )


class _Walk:
    def __init__(
        self, flow: Any, names: Iterable[tuple[Index, str]], was_read: Callable[[str, int], bool]
    ) -> None:
        self._met = [("terms", UNKNOWN_TERM)]
        self._numbers = {self._met[0]: 0}
        self.steps: list[str] = []
        parts = [
            self._renumbered("classes" if index == "derived" else "terms", flow[index].get(name))
            for index, name in names
        ]
        read = []
        for table, number in self._met:
            is_read = was_read(table, number)
            self.steps.append("1" if is_read else "0")
            if is_read:
                read.append((table, number))
                parts.append(self._part(table, flow[table][number]))
        # The solver goes by the order of terms.
        order = [self._numbers[part] for part in sorted(read)]
        self.digest = hashlib.sha256(ascii([parts, order]).encode()).hexdigest()[:24]

    def _part(self, table: str, part: Any) -> Any:
        if table != "terms":
            return {
                **part,
                **{f: self._renumbered(to, part[f]) for f, to in _FIELDS[table].items()},
            }
        term = list(part[:4])  # without a call's line
        if term[0] in _DEFINITIONS:
            term[1] = self._renumbered(_DEFINITIONS[term[0]], term[1])
        else:
            for position in _OPERANDS[term[0]]:
                term[position] = self._renumbered("terms", term[position])
        return term

    def _renumbered(self, table: str, held: Any) -> Any:
        if isinstance(held, int):
            number = self._numbers.setdefault((table, held), len(self._met))
            if number == len(self._met):
                self._met.append((table, held))
            return number
        if isinstance(held, dict):
            return {name: self._renumbered(table, part) for name, part in held.items()}
        return held and [self._renumbered(table, part) for part in held]
