"""The pins of an old environment for which the table has no lower bound."""

import re
from collections.abc import Collection, Iterator, Sequence

from tfcodemod.api import Document, Finding

from ._changes import Change, as_written
from ._lists.pin import Pin, PinList
from ._stranded import library_of_package
from ._versions import is_framework, is_held, lower_bound, table

# With this many of TensorFlow's own requirements, a list is what `pip freeze` printed.
_FEWEST_IN_A_FREEZE = 3
_MOST_NAMED = 8


def is_old(changes: Sequence[Change]) -> bool:
    return any(is_held(change.pin.versions) and change.name for change in changes)


def loosened(pins: PinList, changes: Sequence[Change], imported: Collection[str]) -> list[Change]:
    """Those that cannot stay, since conda builds for one Python, or that only others needed."""
    moves_python = any(change.pin.pythons for change in changes)
    came_along = [pin for pin in pins.pins if pin.name in table()["came_with_tensorflow"]]
    is_freeze = sum(is_held(pin.versions) for pin in came_along) >= _FEWEST_IN_A_FREEZE
    found = []
    for pin in _held(pins, changes):
        if pin.is_conda and moves_python and (pin.has_build or _is_bound_to_python(pin)):
            reason = "was built for the old Python"
        elif is_freeze and not _is_known(pin) and not _may_be_imported(pin, imported):
            reason = "was frozen for the old packages, and the project does not import it"
        else:
            continue
        floor = str(lower_bound(pin.versions) or "0")
        found.append(Change(pin, pin.written_name, "" if floor == "0" else f">={floor}", reason))
    return found


def doubts(document: Document, pins: PinList, changes: Sequence[Change]) -> Iterator[Finding]:
    """Only an index can tell whether these install. Once the others have moved, nothing shows
    that they are old, and nothing is known against them, so this is said once."""
    if unknown := [pin for pin in _held(pins, changes) if not _is_known(pin)]:
        named = ", ".join(f"`{it.written_name}{as_written(it)}`" for it in unknown[:_MOST_NAMED])
        rest = len(unknown) - _MOST_NAMED
        yield document.manual(
            unknown[0].span,
            f"as old as the pins that move, but kept: {named}{f' and {rest} more' * (rest > 0)}. "
            "Install the requirements, and lift each pin that stops it",
            said_once=True,
        )
    if exported := [it.pin for it in changes if it.pin.has_build and not _is_known(it.pin)]:
        advice = "if it does not solve, keep only the packages that the project imports"
        message = f"this lists all of an old environment, with packages that have ended: {advice}"
        yield document.manual(exported[0].span, message, said_once=True)


def _held(pins: PinList, changes: Sequence[Change]) -> Iterator[Pin]:
    changed = {change.pin.span for change in changes}
    for pin in pins.pins:
        if pin.span not in changed and pin.can_apply and (is_held(pin.versions) or pin.has_build):
            if not library_of_package(pin.name):
                yield pin


def _is_known(pin: Pin) -> bool:
    known = (table()[key] for key in ("floors", "any_release", "same_as_tensorflow"))
    is_python = pin.pythons is not None
    return is_python or is_framework(pin.name) or any(pin.name in names for names in known)


def _is_bound_to_python(pin: Pin) -> bool:
    return pin.name not in table()["floors"]


def _may_be_imported(pin: Pin, imported: Collection[str]) -> bool:
    """A package's name does not tell its modules', so a likeness counts."""
    name = table()["imported_as"].get(pin.name) or pin.name.replace("-", "")
    words = {name, name.removeprefix("py"), *pin.name.split("-")}
    return any(re.sub("[^a-z0-9]", "", module.lower()) in words for module in imported)
