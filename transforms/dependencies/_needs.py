"""Which modules are old, and what they need once they are migrated."""

from collections.abc import Iterable
from typing import NamedTuple

from tfcodemod.analysis.project.sign import Sign
from tfcodemod.api import Era, Project
from tfcodemod.names.dotted import canonical, longest_prefix

KERAS_2 = "tf-keras"
ADDONS_PACKAGE = "tensorflow-addons"  # and the rule that replaces it
_HANDS_OVER_KERAS = "keras_applications.get_submodules_from_kwargs"
_MIGRATED = Sign.V1_ALIAS | Sign.DISABLES_V2 | Sign.SETS_LEGACY_KERAS
# TensorFlow no longer brings TensorBoard along.
_WRITES_SUMMARIES = {
    "keras.callbacks.TensorBoard",
    "tensorflow.contrib.summary",
    "tensorflow.summary",
    "tensorflow.train.SummaryWriter",
}


class Needs(NamedTuple):
    """Requirements, as PEP 508 writes them."""

    always: frozenset[str]
    of_fixes: frozenset[str]  # only if a fix that asks for them is applied
    imported: frozenset[str]  # the top-level names that any of the served code imports


def legacy_modules(project: Project) -> list[str]:
    facts = project.facts.facts
    old = [path for path in facts if facts[path].era.is_tf1 or facts[path].era is Era.TF2_KERAS2]
    if not any(each.signs & Sign.CONVERTED for each in facts.values()):
        return old
    # `--from` also covers the modules that a conversion had no reason to mark.
    return [
        path
        for path in old
        if facts[path].signs & (Sign.TENSORFLOW | _MIGRATED)
        and Era.CURRENT not in facts[path].program_eras
    ]


def modules_on_compat(project: Project) -> list[str]:
    """The old modules, and those that a migration has left on `compat.v1` or Keras 2."""
    legacy = set(legacy_modules(project))
    return [
        path
        for path, facts in project.facts.facts.items()
        if path in legacy or facts.signs & (_MIGRATED | Sign.TF_KERAS)
    ]


def needs_of(project: Project, modules: Iterable[str], prefix: str) -> Needs:
    """Of these old modules, and of the fixes in the files whose paths start with `prefix`."""
    names = {name for path in modules for name in project.facts.usage(path).names}
    writes = any(longest_prefix(canonical(name), _WRITES_SUMMARIES) for name in names)
    always = {*project.packages, "tensorboard"} if writes else {*project.packages}
    always.update(*(it for path, it in project.owed_packages.items() if path.startswith(prefix)))
    # Old releases of TensorFlow and Keras brought it along.
    always |= {"keras-applications"} if _HANDS_OVER_KERAS in names else set()
    fixes = (found.fix for found in project.findings if found.fix and found.path.startswith(prefix))
    replaced = {it.path for it in project.findings if it.fix and it.rule == ADDONS_PACKAGE}
    return Needs(
        frozenset(always),
        frozenset(package for fix in fixes for package in fix.packages),
        frozenset(
            name.partition(".")[0]
            for path, outline in project.facts.outlines.items()
            if path.startswith(prefix)
            for name in outline.imports
            if not (path in replaced and name.startswith("tensorflow_addons"))
        ),
    )
