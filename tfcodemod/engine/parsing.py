"""From a file's bytes to its tree and terms."""

from typing import NamedTuple

from tfcodemod.analysis.flow.blocks import blocks_of
from tfcodemod.analysis.flow.statements import ModuleFlow
from tfcodemod.analysis.project.outline import outline_of
from tfcodemod.analysis.project.packing import packed
from tfcodemod.analysis.project.summaries import Summary
from tfcodemod.errors import FileError
from tfcodemod.knowledge.eras.marks import marks_by_term
from tfcodemod.rule.finding import Problem
from tfcodemod.source.notebooks.notebook import Notebook
from tfcodemod.source.read import read_source
from tfcodemod.source.text import Source
from tfcodemod.syntax.limits import allow_recursion
from tfcodemod.syntax.parse import parse

_FRAMES_PER_LEVEL = 8


class Parsed(NamedTuple):
    source: Source
    flow: ModuleFlow
    problems: list[Problem]  # of a notebook's cells that were left out

    def summary(self) -> Summary:
        marks = marks_by_term(self.flow)
        outline = outline_of(self.flow, self.source, marks)
        return Summary(outline, packed(self.flow.flow), packed(blocks_of(self.flow, marks)))


def parse_file(path: str, data: bytes) -> Parsed:
    """Raises FileError."""
    source = read_source(path, data)
    problems: list[Problem] = []
    try:
        tree = parse(source.text)
    except FileError as error:
        if not isinstance(source, Notebook):
            raise FileError(f"cannot be parsed: {error.cause}", error.line) from None
        source = _without_broken_cells(source, problems)
        tree = parse(source.text)
    allow_recursion(_FRAMES_PER_LEVEL)
    return Parsed(source, ModuleFlow(tree), problems)


def _without_broken_cells(notebook: Notebook, problems: list[Problem]) -> Notebook:
    def is_broken(start: int, text: str) -> bool:
        try:
            parse(text)
        except FileError as error:
            before = text.split("\n")[: error.line - 1]
            place = notebook.place(start + min(sum(map(len, before)) + len(before), len(text) - 1))
            cause = f"cell {place.cell} cannot be parsed, and is left out: {error.cause}"
            problems.append(Problem(notebook.path, place.line, cause))
            return True
        return False

    return notebook.without_cells(is_broken)
