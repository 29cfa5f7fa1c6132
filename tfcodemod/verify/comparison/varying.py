"""Learns from two runs of one program which of the numbers in its text vary, such as durations."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from tfcodemod.verify.comparison.printed import is_number, same_words, words
from tfcodemod.verify.comparison.tolerance import Tolerance
from tfcodemod.verify.record import Line, Record, read_record


def steadied(first: Record, second: Record, tolerance: Tolerance) -> Record:
    """`first`, with the numbers marked that `second` has otherwise."""
    places = _varying_places(first, second, tolerance)
    return read_record([*first.events, {"kind": "varies", "places": places}]) if places else first


def _varying_places(
    first: Record, second: Record, tolerance: Tolerance
) -> dict[str, list[list[int]]]:
    """For each line of each text of `first`, the places of the words that are to be left out."""
    others = second.texts
    found = {}
    for name, lines in first.texts.items():
        own = list(counterparts(lines, others.get(name, []), first))
        # Two runs may agree by chance, so what varies once varies in each line of that form.
        places: dict[Hashable, set[int]] = defaultdict(set)
        for form, said, again in own:
            if said != again:
                pairs = enumerate(zip(said, again, strict=True))
                places[form] |= {at for at, (a, b) in pairs if not same_words([a], [b], tolerance)}
        if any(places.values()):
            found[name] = [sorted(places[form]) for form, *_ in own]
    return found


def counterparts(
    lines: list[Line], others: list[Line], record: Record
) -> Iterator[tuple[Hashable, list[str], list[str]]]:
    """Each line's form and words, and the words of the other run's line of that form and turn."""
    later = defaultdict(list)
    for form, said in _by_form(others, record):
        later[form].append(said)
    turns = {form: iter(each) for form, each in later.items()}
    for form, said in _by_form(lines, record):
        yield form, said, next(turns[form], said) if form in turns else said


def _by_form(lines: list[Line], record: Record) -> Iterator[tuple[Hashable, list[str]]]:
    """A line's form is the code that wrote it, and its words without the numbers."""
    for line in lines:
        said = words(line.text, record)
        yield (line.site, *(None if is_number(word) else word for word in said)), said
