from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from tfcodemod.analysis.project.sign import Sign
from tfcodemod.api import Document, Finding, Project, rule

from ..dependencies._installers import Served
from ..dependencies._needs import KERAS_2, modules_on_compat
from ..dependencies.requirements import lists_by_folder

if TYPE_CHECKING:
    from ..dependencies._lists.pin import PinList

# Each with the imports that keep it.
_ENDED = {
    KERAS_2: "tf_keras tensorflow_hub tensorflow_model_optimization tensorflow_probability "
    "transformers",
    "tensorflow-addons": "tensorflow_addons",
    "tensorflow-estimator": "tensorflow_estimator",
    "tf-slim": "tf_slim",
}


@rule("converted-pins", project=True)
def move_converted_pins(project: Project) -> Iterator[Finding]:
    """After a conversion, the pins name Keras 3, and lose what only `compat` needed."""
    if not project.converting:
        return
    # `packaging` is slow to import.
    from ..dependencies._generated import advice_for_lock, is_generated, locks_made_from
    from ..dependencies._lists.pip_commands import installed_by

    modules = project.facts.outlines.keys()
    for folder, files in lists_by_folder(project, Served(modules)).items():
        served = [path for path in modules if path.startswith(folder)]
        lists = [(it, pins) for it, its in files if not is_generated(it) for pins in its]
        found = [one for it, pins in lists for one in _moved(project, it, pins, served)]
        if found and any(_is_on_keras_3(project, path) for path in served):
            found += (one for it, pins in lists for one in _python_of_keras(it, pins))
        yield from found
        for lock in locks_made_from(project, {finding.path for finding in found}):
            yield project.document(lock).remark((0, 0), advice_for_lock(lock))
    for entry, own in project.converting.items():
        if entry.endswith(".ipynb"):
            document = project.document(entry)
            yield from _moved(project, document, installed_by(document), own)


def _is_on_keras_3(project: Project, path: str) -> bool:
    signs = project.facts.facts[path].signs
    return bool(signs & Sign.CONVERTED and signs & Sign.KERAS)


def _python_of_keras(document: Document, pins: "PinList") -> Iterator[Finding]:
    from ..dependencies._changes import python_change
    from ..dependencies._planning import finding_for
    from ..dependencies._versions import table

    if pins.python and (change := python_change(pins.python, table()["python_of_keras"])):
        yield finding_for(document, change)


def _moved(
    project: Project, document: Document, pins: "PinList", served: Collection[str]
) -> Iterator[Finding]:
    from packaging.requirements import Requirement

    from ..dependencies._changes import Change
    from ..dependencies._planning import fix_for, names_framework
    from ..dependencies._versions import table

    facts, outlines = project.facts.facts, project.facts.outlines
    converted = [path for path in served if facts[path].signs & Sign.CONVERTED]
    if not converted:
        return
    needed = {it for path in served for it in project.owed_packages.get(path, ())}
    if any(_is_on_keras_3(project, path) for path in converted):
        needed.add(f"keras>={table()['keras']}")
    listed = {pin.name for pin in pins.pins} | pins.keys
    lacking = [it for it in map(Requirement, sorted(needed)) if it.name not in listed]
    lacking = lacking if names_framework(pins) else []
    imported = {name.partition(".")[0] for path in served for name in outlines[path].imports}
    is_on_compat = not {*served}.isdisjoint(modules_on_compat(project))
    ended = [
        pin
        for pin in pins.pins
        if pin.name in _ENDED and imported.isdisjoint(_ENDED[pin.name].split())
        if not is_on_compat or pin.name == "tensorflow-addons"
    ]
    for pin in ended:
        message = f"converted code does without `{pin.written_name}`"
        new = lacking.pop(0) if lacking else None
        change = Change(pin, new.name if new else "", str(new.specifier) if new else "", message)
        if fix := fix_for(document, change):
            yield document.safe(pin.span, message, fix)
    anchor = next((pin for pin in pins.pins if pin.add_next and pin not in ended), None)
    if anchor and anchor.add_next:
        for new in lacking:
            addition = anchor.add_next(new.name, str(new.specifier))
            yield document.safe(anchor.span, f"converted code needs `{new}`", addition)
