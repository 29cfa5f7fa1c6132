"""Turns the changes that a list of requirements needs into findings."""

from collections.abc import Iterator

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from tfcodemod.api import Document, Finding, Fix

from ._needs import KERAS_2, Needs
from ._pin import PinList
from ._stranded import library_of_package
from ._versions import Change, changes_to, is_framework, is_tensorflow, reaches


def names_framework(pins: PinList) -> bool:
    return pins.installs and any(is_framework(pin.name) for pin in pins.pins)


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
        library = library_of_package(pin.name)
        if library and not (library.works_from and reaches(pin.versions, library.works_from)):
            yield document.manual(pin.span, library.message)
    if not gains or not pins.pins:
        return
    listed = {pin.name for pin in pins.pins} | {change.name for change in changes}
    listed |= {"tensorflow"} if any(map(is_tensorflow, listed)) else set()
    in_lists = [pin for pin in pins.pins if pin.add_next] or pins.pins
    anchor = next((pin for pin in in_lists if is_tensorflow(pin.name)), in_lists[-1])
    for text, requirement in requirements.items():
        name = canonicalize_name(requirement.name)
        message = f"migrated code needs `{name}{limits[name]}`"
        if name in listed:
            continue
        if not anchor.add_next:
            if text in needs.always:
                yield document.manual(anchor.span, f"{message}: list it beside this requirement")
        else:
            yield document.safe(
                anchor.span,
                message,
                anchor.add_next(name, str(limits[name])),
                Fix(provides=(f"package:{text}",)),
                on_demand=text not in needs.always,
            )


def _fix(document: Document, change: Change) -> Fix:
    pin, name, versions, _ = change
    if not name:
        return Fix.of(pin.removal or document.replace(pin.span, KERAS_2))
    if pin.is_conda and pin.add_next and (is_tensorflow(name) or name == KERAS_2):
        return Fix.of(pin.removal, pin.add_next(name, versions))
    extras = pin.extras if name == pin.written_name else ""
    return Fix.of(document.replace(pin.span, pin.spell(name + extras, versions)))
