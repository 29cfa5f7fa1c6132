"""A diff for a terminal, with the changed words marked."""

from collections.abc import Iterator
from itertools import groupby

from rich.cells import cell_len, chop_cells
from rich.text import Text

from tfcodemod.report.markup import visible
from tfcodemod.report.side_by_side import Half, Pair, side_by_side
from tfcodemod.review.preview import Edited

_COLOURS = {"-": "red", "+": "green", " ": ""}
_LEAST_WIDTH = 8


def diff_lines(edited: Edited, width: int, *, plain: bool) -> Iterator[Text]:
    """Long lines are folded. `plain` marks words with carets below them, for want of colour."""
    digits = len(str(max(edited.numbers.values(), default="")))
    room = max(width - digits - 3, _LEAST_WIDTH)
    for index, hunk in enumerate(side_by_side(edited.before, edited.after)):
        if index:
            yield Text("...".rjust(digits), "dim")
        for sign, half in _halves(hunk):
            number = "" if sign == "+" else edited.numbers.get(half.number, "")
            margin = f"{number:>{digits}} "
            for part in _folded(_marked(half, _COLOURS[sign]), room):
                yield Text.assemble((margin, "dim"), (f"{sign} ", _COLOURS[sign]), part)
                margin = " " * len(margin)
                if plain and part.spans:
                    yield Text(f"{margin}  {_carets(part)}")


def _halves(hunk: list[Pair]) -> Iterator[tuple[str, Half]]:
    for changed, run in groupby(hunk, key=lambda pair: pair.changed):
        pairs = list(run)
        yield from (("-" if changed else " ", pair.old) for pair in pairs if pair.old)
        yield from (("+", pair.new) for pair in pairs if changed and pair.new)


def _marked(half: Half, colour: str) -> Text:
    line = Text(style=colour)
    for index, piece in enumerate(half.pieces):
        line.append(visible(piece).replace("\t", "    "), "reverse" if index % 2 else None)
    return line


def _folded(line: Text, width: int) -> Iterator[Text]:
    start = 0
    for part in chop_cells(line.plain, width) or [""]:
        yield line[start : start + len(part)]
        start += len(part)


def _carets(line: Text) -> str:
    carets = ""
    for start, end, _ in sorted(line.spans):
        carets = carets.ljust(cell_len(line.plain[:start])) + "^" * cell_len(line.plain[start:end])
    return carets
