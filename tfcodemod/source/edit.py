"""Edits, and the places that findings point to."""

from typing import NamedTuple


class Edit(NamedTuple):
    """Replaces `text[start:end]` of the file at `path`. Offsets count characters of its text."""

    path: str
    start: int
    end: int
    text: str
    rank: int = 0  # orders insertions at one offset, so that brackets nest


class Place(NamedTuple):
    """A line and column of the file on disk, both from 1. In a notebook, also the cell's."""

    line: int
    column: int
    cell: int | None = None
    cell_line: int | None = None
