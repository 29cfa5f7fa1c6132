import ast
from collections.abc import Iterator

from tfcodemod.api import Era, Finding, Module, Reference, rule

from ._fates import Change, Fate, fate_of
from ._respelling import Respelling
from ._tables import is_private


@rule("removed-name", nodes={ast.Module})
def replace_removed_names(_: ast.Module, module: Module) -> Iterator[Finding]:
    """A public name that even `compat.v1` lacks gets today's name, or a finding with advice.

    Most went with TensorFlow 1.0, such as `tf.mul`, `tf.pack` and `tf.scalar_summary`. Code that
    checks the release first, or catches the error, is left alone.
    """

    def judge(reference: Reference) -> Fate | None:
        fate = None if is_private(reference.name) else fate_of(reference.name, reference.on_v1)
        if not fate or fate.change is Change.OTHER_API or module.is_guarded(reference.node):
            return None
        if fate.change is Change.UNKNOWN and _may_exist(fate.name, module):
            return None
        return fate

    yield from Respelling(module, judge).findings()


def _may_exist(name: str, module: Module) -> bool:
    """Whether a later release, or the program itself, may have added the name."""
    owner, _, attribute = name.rpartition(".")
    return module.era is Era.CURRENT or any(
        node.attr == attribute
        and isinstance(node.ctx, ast.Store)
        and module.name_of(node.value) == owner
        for node in module.nodes(ast.Attribute)
    )
