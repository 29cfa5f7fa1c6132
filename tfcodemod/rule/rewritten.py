"""Turns a module's whole new text into findings with small edits, one for each statement."""

import ast
import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, takewhile

from tfcodemod.analysis.flow.scopes import statements_in
from tfcodemod.rule.finding import Finding
from tfcodemod.rule.fix import Fix
from tfcodemod.rule.module import Module
from tfcodemod.source.diff import changed_blocks
from tfcodemod.source.edit import Edit

_LINE = re.compile(r".*\n|.+")
_WORD = re.compile(r"\w+|[ \t]+|[\s\S]")
_IMPORTS = re.compile(r"(?:(?:import|from) .*\n|\n)+")


def findings_for(module: Module, new_text: str, message: str) -> Iterator[Finding]:
    """New imports come with the other changes, rather than being asked about by themselves."""
    statements = (
        s for s in statements_in(module.tree.root.body, nested=True) if isinstance(s, ast.stmt)
    )
    lines = sorted(module.tree.line_start(module.tree.start(s)) for s in statements)
    imports: list[Edit] = []
    groups: dict[int, list[Edit]] = {}
    for edits in _changes(module.path, module.text, new_text):
        first = edits[0]
        if first.start == first.end and len(edits) == 1 and _IMPORTS.fullmatch(first.text):
            imports.append(first)
        else:
            groups.setdefault(bisect_right(lines, first.start), []).extend(edits)
    for edits in groups.values() or filter(None, [imports]):
        yield module.safe((edits[0].start, edits[-1].end), message, Fix.of(edits, imports))


def _changes(path: str, old_text: str, new_text: str) -> Iterator[list[Edit]]:
    old, new = _LINE.findall(old_text), _LINE.findall(new_text)
    offsets = [0, *accumulate(map(len, old))]
    for old_start, old_end, new_start, new_end in changed_blocks(old, new):
        befores, afters = old[old_start:old_end], new[new_start:new_end]
        extra = afters[: max(len(afters) - len(befores), 0)]
        if imports := list(takewhile(_IMPORTS.fullmatch, extra)):
            yield [Edit(path, offsets[old_start], offsets[old_start], "".join(imports), rank=-1)]
            afters = afters[len(imports) :]
        if len(befores) != len(afters):
            befores, afters = ["".join(befores)], ["".join(afters)]
        for line, (before, after) in enumerate(zip(befores, afters, strict=True), old_start):
            if before != after:
                yield list(_word_edits(path, offsets[line], before, after))


def _word_edits(path: str, offset: int, before: str, after: str) -> Iterator[Edit]:
    old, new = _WORD.findall(before), _WORD.findall(after)
    offsets = list(accumulate(map(len, old), initial=offset))
    for old_start, old_end, new_start, new_end in changed_blocks(old, new):
        yield Edit(path, offsets[old_start], offsets[old_end], "".join(new[new_start:new_end]))
