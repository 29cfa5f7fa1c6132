from collections.abc import Iterator

from tfcodemod.api import Era, Finding, Project, rule

_SEEDERS = {"tensorflow.set_random_seed", "tensorflow.random.set_random_seed"}
_MESSAGE = (
    "a graph seed alone gives other random numbers than on TensorFlow 1.15, though still the same "
    "ones on each run. An op or initializer with a `seed` of its own keeps its numbers"
)


@rule("graph-seed", project=True)
def tell_of_other_random_numbers(project: Project) -> Iterator[Finding]:
    """With only `set_random_seed`, random ops give other numbers than they gave on TensorFlow 1.

    Each op derives its seed from its place in the graph, which is counted differently today. No
    edit restores that, so it is said once for the project, by the run that migrates it.
    """
    facts = project.facts
    for path in filter(project.targets.__contains__, facts.outlines):
        if facts.facts[path].era is Era.TF1_GRAPH and _SEEDERS & facts.usage(path).names:
            module = project.module(path)
            seeders = (one for one in module.references if one.name in _SEEDERS)
            first = min((one.node for one in seeders), key=module.span)
            yield module.manual(first, _MESSAGE, said_once=True)
            return
