"""Turns the changes that a list of requirements needs into findings."""

from collections.abc import Collection, Iterator

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from tfcodemod.analysis.facts import Era, ModuleFacts
from tfcodemod.rule.document import Document
from tfcodemod.rule.finding import Finding
from tfcodemod.rule.fix import Fix

from .pin import Pin, PinList
from .versions import Change, changes_to, is_tensorflow, table

KERAS_2 = "tf-keras"


def is_legacy(facts: ModuleFacts) -> bool:
    return facts.era.is_tf1 or facts.era is Era.TF2_KERAS2


def names_framework(pins: PinList) -> bool:
    return any(is_tensorflow(pin.name) or pin.name in ("keras", KERAS_2) for pin in pins.pins)


def findings_for(
    document: Document, pins: PinList, needed: Collection[str], *, gains: bool
) -> Iterator[Finding]:
    """Moves the pins of one list and, if it `gains`, adds what it lacks of `needed`."""
    requirements = {text: Requirement(text) for text in sorted({KERAS_2, *needed})}
    limits: dict[str, SpecifierSet] = {}
    for requirement in requirements.values():
        name = canonicalize_name(requirement.name)
        limits[name] = limits.get(name, SpecifierSet()) & requirement.specifier
    changes = list(changes_to(pins.pins, limits))
    for change in changes:
        message = f"`{document.text_of(change.pin.span)}` {change.reason}".replace('"', "")
        yield document.safe(change.pin.span, message, _fix(document, change))
    for pin in pins.pins:
        if reason := table()["tied_to_old_tensorflow"].get(pin.name):
            yield document.manual(pin.span, f"`{pin.name}` will not work: {reason}")
    if not gains or not pins.pins:
        return
    listed = {pin.name for pin in pins.pins} | {change.name for change in changes}
    listed |= {"tensorflow"} if any(map(is_tensorflow, listed)) else set()
    anchor = next((pin for pin in pins.pins if is_tensorflow(pin.name)), pins.pins[-1])
    for text, requirement in requirements.items():
        if canonicalize_name(requirement.name) not in listed:
            yield _addition(document, anchor, text, limits[canonicalize_name(requirement.name)])


def _addition(document: Document, anchor: Pin, needed: str, versions: SpecifierSet) -> Finding:
    name = Requirement(needed).name
    return document.safe(
        anchor.span,
        f"migrated code needs `{name}{versions}`",
        anchor.add_next(name, str(versions)),
        Fix(provides=(f"package:{needed}",)),
        on_demand=needed != KERAS_2,
    )


def _fix(document: Document, change: Change) -> Fix:
    pin, name, versions, _ = change
    if not name:
        return Fix.of(pin.removal or document.replace(pin.span, KERAS_2))
    if pin.is_conda and (is_tensorflow(name) or name == KERAS_2):
        return Fix.of(pin.removal, pin.add_next(name, versions))
    extras = pin.extras if name == pin.written_name else ""
    return Fix.of(document.replace(pin.span, pin.spell(name + extras, versions)))
