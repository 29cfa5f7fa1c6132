import ast
from collections.abc import Iterator

from tfcodemod.analysis.project.facts import Era
from tfcodemod.api import Finding, Fix, Module, Reference, rule, use_support
from tfcodemod.names.dotted import is_under

from ._estimator_imports import import_setup_before, move_import
from ._estimator_names import (
    PACKAGE,
    PRIVATE_MODULES,
    PUBLIC,
    REQUIREMENTS,
    SETUP,
    is_constant,
    is_withdrawn,
    support_module_for,
)

_MOVED = "Estimator has left TensorFlow: this now comes from the tensorflow-estimator package"
_NEEDS_SETUP = "tensorflow-estimator imports on today's TensorFlow only after `estimator_setup`"


@rule("estimator", references={PUBLIC, *PRIVATE_MODULES})
def take_estimator_from_its_package(reference: Reference, module: Module) -> Iterator[Finding]:
    """`tf.estimator`, gone since TensorFlow 2.16, comes from the tensorflow-estimator package.

    That package's last release needs a few lines of set-up on a newer TensorFlow, which go into
    `tf_legacy`; the package is pinned, and TensorFlow capped at the release that they were tested
    on. TensorFlow 1 code gets `tf_estimator` and TensorFlow 2 code `tf_estimator_v2`, whose canned
    estimators reduce the loss differently. Code that uses only `ModeKeys` needs no package.
    """
    node = reference.node
    if is_withdrawn(reference.name) or _has_fallback(node, module):
        return
    if isinstance(node, ast.alias):
        fix = move_import(node, reference, module)
    elif isinstance(namespace := reference.part(PUBLIC), ast.Attribute):
        text, imports = use_support(module, support_module_for(reference), node)
        fix = Fix.of(module.replace(namespace, text), imports)
    else:
        return  # it goes through an import or an alias, which has a reference of its own
    if _needs_package(reference, module):
        yield module.safe(node, _MOVED, fix, Fix(packages=REQUIREMENTS))
    else:
        yield module.safe(node, "`ModeKeys` has left TensorFlow, along with Estimator", fix)


@take_estimator_from_its_package.also(references={PACKAGE, "keras.estimator"})
def set_up_the_package(reference: Reference, module: Module) -> Iterator[Finding]:
    node = reference.node
    is_first_use = reference.is_import or not is_under(reference.name, PACKAGE)
    if not is_first_use or _has_fallback(node, module) or _is_set_up(module):
        return
    if is_under(reference.name, PACKAGE):
        fix = import_setup_before(module.statement_of(node), module)
    else:
        fix = use_support(module, SETUP, node).fix
    yield module.safe(node, _NEEDS_SETUP, fix, Fix(packages=REQUIREMENTS))


def _is_set_up(module: Module) -> bool:
    return any(
        alias.name == SETUP for statement, _ in module.flow.imports for alias in statement.names
    )


def _has_fallback(node: ast.AST, module: Module) -> bool:
    """Whether code that runs today tries Estimator, and does without it."""
    if module.era.is_tf1 or not module.is_guarded(node):
        return False
    is_tried = any(isinstance(above, ast.Try) for above in module.ancestors(node))
    return is_tried or module.era is not Era.TF2_KERAS2


def _needs_package(reference: Reference, module: Module) -> bool:
    if reference.name != PUBLIC:
        return not is_constant(reference.name)
    members = [other.name for other in module.references if other.name.startswith(f"{PUBLIC}.")]
    return not (members and all(map(is_constant, members)))
