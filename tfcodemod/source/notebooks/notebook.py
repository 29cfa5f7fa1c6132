"""A Jupyter notebook, read as one Python module and written back inside its JSON."""

import copy
import json
import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from tfcodemod.errors import FileError
from tfcodemod.source.edit import Edit, Place
from tfcodemod.source.notebooks import json_spans
from tfcodemod.source.notebooks.cell import Cell
from tfcodemod.source.notebooks.magics import blank
from tfcodemod.source.text import Magic, Source


class Notebook(Source):
    """`text` is the code cells, magics masked, each followed by a blank line that belongs to it."""

    is_notebook = True

    def __init__(self, path: str, data: bytes, encoding: str) -> None:
        super().__init__(path, data, encoding)
        try:
            notebook = json.loads(self.text)
            self._cells = list(_code_cells(notebook, self.text))
            self.kernel = _kernel(notebook.get("metadata") or {})
        except json.JSONDecodeError as error:
            raise FileError(f"is not a notebook: bad JSON: {error.msg}", error.lineno) from None
        except (AttributeError, KeyError, TypeError, ValueError, RecursionError):
            raise FileError("is not a notebook of nbformat 3 or 4") from None

        self._parts = [cell.masked.text.removesuffix("\n") + "\n\n" for cell in self._cells]
        starts = []
        magics = []
        offset = 0
        for cell, part in zip(self._cells, self._parts, strict=True):
            starts.append(offset)
            for start, end in cell.masked.spans:
                magics.append(Magic(offset + start, offset + end, cell.source[start:end]))
            offset += len(part)
        self.cell_starts = starts
        self.magics = magics
        self.text = "".join(self._parts)

    def without_cells(self, is_broken: Callable[[int, str], bool]) -> "Notebook":
        """A copy with the cells blanked for which `is_broken(offset, cell's text)` holds."""
        rest = copy.copy(self)
        rest._parts = [
            blank(part) if is_broken(start, part) else part
            for start, part in zip(self.cell_starts, self._parts, strict=True)
        ]
        rest.text = "".join(rest._parts)
        return rest

    def place(self, offset: int) -> Place:
        if not self._cells:
            return Place(1, 1)
        index = bisect_right(self.cell_starts, offset) - 1
        cell, inside = self._cells[index], offset - self.cell_starts[index]
        line, column = self._lines.line_and_column(cell.document_offset(inside))
        return Place(line, column, cell.number, cell.line_at(inside))

    def _file_edits(self, edits: Iterable[Edit]) -> Iterable[Edit]:
        return sorted(map(self._document_edit, edits), key=lambda edit: edit.start)

    def _document_edit(self, edit: Edit) -> Edit:
        if not self._cells:
            raise FileError("has no code cell to edit")
        index = bisect_right(self.cell_starts, edit.start) - 1
        start, end = edit.start - self.cell_starts[index], edit.end - self.cell_starts[index]
        if end > len(self._parts[index]):
            raise FileError("an edit would join two cells", self.place(edit.start).line)
        if start == end and edit.text.endswith("\n"):
            index, start = self._home_for_lines(index, start)
            end = start
        return self._cells[index].document_edit(Edit(edit.path, start, end, edit.text))

    def _home_for_lines(self, index: int, offset: int) -> tuple[int, int]:
        """Where new lines of code can go: not above a `%%` line, nor in a cell that cannot run."""
        for later in range(index, len(self._cells)):
            cell = self._cells[later]
            if cell.masked.code_start is None:
                if 0 < offset < len(cell.source):
                    return later, offset  # An edit of the magic itself.
            elif self._parts[later].startswith(cell.masked.text):
                return later, max(offset, cell.masked.code_start)
            offset = 0
        raise FileError("has no Python cell to take new lines")


def _code_cells(notebook: Any, document: str) -> Iterator[Cell]:
    version = notebook.get("nbformat", 4)
    if version not in (3, 4):
        raise ValueError(version)
    if not _is_python(notebook.get("metadata") or {}):
        return
    top = json_spans.members(document, document.index("{"))
    if version == 4:
        lists = [(notebook["cells"], top["cells"])]
    else:
        sheets = json_spans.items(document, top["worksheets"].start)
        lists = [
            (sheet["cells"], json_spans.members(document, span.start)["cells"])
            for sheet, span in zip(notebook["worksheets"], sheets, strict=True)
        ]
    key = "source" if version == 4 else "input"
    for cells, cells_span in lists:
        if not isinstance(cells, list):
            raise TypeError(cells)
        spans = json_spans.items(document, cells_span.start)
        for number, (cell, span) in enumerate(zip(cells, spans, strict=True), start=1):
            if cell["cell_type"] == "code" and _has_code(cell.get(key) or ""):
                yield Cell(number, document, json_spans.members(document, span.start)[key], version)


def _has_code(source: object) -> bool:
    if not isinstance(source, str | list):
        raise TypeError(source)
    return bool("".join(source).strip())


def _kernel(metadata: dict[str, Any]) -> tuple[int, int] | None:
    found = re.match(r"(\d)\.(\d\d?)", str((metadata.get("language_info") or {}).get("version")))
    return (int(found[1]), int(found[2])) if found else None


def _is_python(metadata: dict[str, Any]) -> bool:
    language = (
        (metadata.get("kernelspec") or {}).get("language")
        or (metadata.get("language_info") or {}).get("name")
        or metadata.get("language")
        or "python"
    )
    return "python" in language.lower()
