import re
from collections.abc import Iterator

from tfcodemod.api import Finding, Module, Project, rule
from tfcodemod.names.dotted import is_under, last_part

from ...dependencies._held_back import is_held_back
from .._age import is_old
from .._spelling import spell_support

_STEP = re.compile(r"^[ \t]*\(?((?:[\w.]+ *, *){3,4})[\w.]+\)? *=[^=\n]*\.step\(", re.MULTILINE)
_MAKERS = ("gym.make", "gym.envs.make")
# These take apart what the environment below them gives.
_ON_NEW_PROTOCOL = ("gym.ObservationWrapper", "gym.RewardWrapper", "gym.vector", "gym.wrappers.")


@rule("gym-protocol", project=True)
def keep_the_old_protocol(project: Project) -> Iterator[Finding]:
    """Since Gym 0.26, `step` gives five values, `reset` gives two, and `seed` is gone.

    Where old code takes four values from `step`, `gym.make` becomes `old_gym.make`, whose
    environments behave as before. Gym's own wrappers cannot go around those, and are reported.
    A pin of an earlier Gym settles it.
    """
    outlines = project.facts.outlines
    users = [
        path
        for path, outline in outlines.items()
        if any(is_under(name, "gym") for name in outline.imports)
        if any(
            name.startswith((*_MAKERS, *_ON_NEW_PROTOCOL))
            for name in project.facts.usage(path).names
        )
    ]
    steppers = project.facts.modules_that("call", "step") if users else ()
    texts = (project.source(path).text for path in steppers)
    if {names.count(",") + 1 for text in texts for names in _STEP.findall(text)} == {4}:
        for module in map(project.module, sorted(set(users).intersection(project.targets))):
            if is_old(module) and not is_held_back(module, "gym<0.26"):
                yield from _in_module(module)


def _in_module(module: Module) -> Iterator[Finding]:
    for reference in module.references:
        if reference.is_import or module.is_guarded(reference.node):
            continue
        if reference.spelled in _MAKERS:
            text, fix = spell_support(module, "old_gym.make", reference.node)
            message = "an environment's `step` now gives five values, and `reset` two"
            yield module.safe(reference.node, message, module.replace(reference.node, text), fix)
        elif reference.name.startswith(_ON_NEW_PROTOCOL) and _is_wrapper(reference.name):
            yield module.manual(
                reference.node,
                f"`{last_part(reference.name)}` now expects five values from `step`: write it on "
                "`gym.Wrapper`, or pin `gym<0.26`",
            )


def _is_wrapper(name: str) -> bool:
    """`Monitor` is gone altogether, which `removed-names` reports."""
    return last_part(name)[0].isupper() and "Monitor" not in name
