"""Turns the changes that a list of requirements needs into findings."""

from collections.abc import Iterator

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from tfcodemod.rule.document import Document
from tfcodemod.rule.finding import Finding
from tfcodemod.rule.fix import Fix

from ._needs import KERAS_2, Needs
from ._pin import PinList
from ._versions import Change, changes_to, is_tensorflow, table


def names_framework(pins: PinList) -> bool:
    return any(is_tensorflow(pin.name) or pin.name in ("keras", KERAS_2) for pin in pins.pins)


def findings_for(
    document: Document, pins: PinList, needs: Needs, *, gains: bool
) -> Iterator[Finding]:
    """Moves the pins of one list and, if it `gains`, adds what it lacks of `needs`."""
    requirements = {text: Requirement(text) for text in sorted(needs.always | needs.of_fixes)}
    limits: dict[str, SpecifierSet] = {}
    for requirement in requirements.values():
        name = canonicalize_name(requirement.name)
        limits[name] = limits.get(name, SpecifierSet()) & requirement.specifier
    changes = list(changes_to(pins.pins, limits))
    for change in changes:
        pin = change.pin
        message = f"`{pin.written_name}{pin.versions}` {change.reason}"
        yield document.safe(pin.span, message, _fix(document, change))
    for pin in pins.pins:
        if reason := table()["tied_to_old_tensorflow"].get(pin.name):
            yield document.manual(pin.span, f"`{pin.name}` will not work: {reason}")
    if not gains or not pins.pins:
        return
    listed = {pin.name for pin in pins.pins} | {change.name for change in changes}
    listed |= {"tensorflow"} if any(map(is_tensorflow, listed)) else set()
    anchor = next((pin for pin in pins.pins if is_tensorflow(pin.name)), pins.pins[-1])
    for text, requirement in requirements.items():
        name = canonicalize_name(requirement.name)
        if name not in listed:
            yield document.safe(
                anchor.span,
                f"migrated code needs `{name}{limits[name]}`",
                anchor.add_next(name, str(limits[name])),
                Fix(provides=(f"package:{text}",)),
                on_demand=text not in needs.always,
            )


def _fix(document: Document, change: Change) -> Fix:
    pin, name, versions, _ = change
    if not name:
        return Fix.of(pin.removal or document.replace(pin.span, KERAS_2))
    if pin.is_conda and (is_tensorflow(name) or name == KERAS_2):
        return Fix.of(pin.removal, pin.add_next(name, versions))
    extras = pin.extras if name == pin.written_name else ""
    return Fix.of(document.replace(pin.span, pin.spell(name + extras, versions)))
