"""Where a module calls the support function that brings standalone Keras back."""

from functools import lru_cache

from tfcodemod.analysis.flow.statements import Import, imported_name
from tfcodemod.analysis.project.sign import Sign
from tfcodemod.analysis.project.summaries import ProjectFacts
from tfcodemod.api import Module

from .._startup import imports_reaching_tensorflow
from ._differences import is_touched, words_of
from ._release import release_of
from ._successors import keras_name

# A copy of the first release has the patches in modules like this one, and stays that way.
FORMER_PART = "keras_standalone_layers"
_MOST_MODULES_READ = 10


def restoring_key(module: Module) -> str:
    """What the fix that adds the call provides. The call switches on TensorFlow 1 as well."""
    return f"keras-standalone:{module.path}"


def restores_standalone(module: Module) -> bool:
    release = release_of(module)
    if not (release and release.is_standalone_graph) or module.facts.is_shared:
        return False
    return _has_to_restore_it(module) and _is_touched(module)


def gets_new_patches(module: Module, version: tuple[int, int]) -> bool:
    """Whether its program restores this standalone Keras, with a copy that can still grow."""
    release = release_of(module)
    if not (release and release.is_standalone_graph and release.version == version):
        return False
    return not any(module.locate(f"{FORMER_PART}.py"))


def _has_to_restore_it(module: Module) -> bool:
    """Each module that makes models does. For one that other programs share, its script does."""
    if module.facts.signs & Sign.STANDALONE_KERAS:
        return True
    paths = module.project.programs.imported_by(module.path) if module.facts.is_entry else ()
    reached = (module.project.facts[path] for path in paths)
    makers = [facts for facts in reached if facts.signs & Sign.STANDALONE_KERAS]
    return bool(makers) and all(facts.is_shared for facts in makers)


def _is_touched(module: Module) -> bool:
    """The other modules are read only where its own text leaves the question open."""
    texts, family = {module.path: module.text}, _families(module.project)[module.path]
    if len(family) > _MOST_MODULES_READ or is_touched(texts, module.project):
        return True
    texts |= {path: words_of(path, module) for path in family if path != module.path}
    return is_touched(texts, module.project)


@lru_cache(maxsize=1)
def _families(project: ProjectFacts) -> dict[str, list[str]]:
    return {path: family for family in project.programs.families.values() for path in family}


def places_in(module: Module) -> list[Import]:
    """The first import of Keras that always runs; or else each one."""
    statements = list(imports_reaching_tensorflow(module))
    of_keras = [
        statement
        for statement in statements
        if any(keras_name(imported_name(statement, alias)) for alias in statement.names)
    ]
    direct = [one for one in statements if module.imports.imports_tensorflow(one)]
    statements = of_keras or direct or statements
    on_top = [one for one in statements if module.parent(one) is module.tree.root]
    return on_top[:1] or statements
