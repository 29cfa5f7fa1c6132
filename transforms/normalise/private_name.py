import ast
from collections.abc import Iterator

from tfcodemod.analysis.flow.guards import is_guard
from tfcodemod.api import Era, Finding, Module, Reference, rule
from tfcodemod.names.dotted import canonical

from ._fates import Change, Fate, fate_of
from ._respelling import Respelling
from ._tables import is_private, private_member

_PATCHED = "tensorflow.python"


@rule("private-name", nodes={ast.Module})
def replace_private_names(_: ast.Module, module: Module) -> Iterator[Finding]:
    """A name under `tensorflow.python` becomes its public name, or follows it to its new module.

    Private names move between releases, and some stay but stand for other things today, such as
    the layers of `tensorflow.python.layers`. One that is gone is reported. In code that was
    written for TensorFlow 2, a private name that works is left alone.
    """

    def judge(reference: Reference) -> Fate | None:
        if not is_private(reference.name) or _is_old_patch(reference, module):
            return None
        fate = fate_of(reference.name, reference.on_v1)
        if _is_read_from_root(reference, module):
            fate = fate or _imported_instead(reference.name)
        elif fate and fate.change in (Change.PUBLISHED, Change.REPLACED):
            fate = fate if module.era.is_tf1 else None
        elif fate and fate.change is Change.GONE and module.era is Era.CURRENT:
            return None  # a later release may have it
        return None if not fate or _is_allowed_for(reference, fate, module) else fate

    yield from Respelling(module, judge).findings()


@replace_private_names.also(references={_PATCHED})
def drop_the_old_patch(reference: Reference, module: Module) -> Iterator[Finding]:
    if _is_old_patch(reference, module) and not module.is_guarded(reference.node):
        statement = module.statement_of(reference.node)
        message = "this patch let Keras 1 run on TensorFlow 0.11, and fails today"
        yield module.safe(statement, message, module.remove_statement(statement))


def _is_old_patch(reference: Reference, module: Module) -> bool:
    """The well-known `tf.python.control_flow_ops = tf`."""
    match module.parent(reference.node):
        case ast.Attribute(_, "control_flow_ops", ast.Store()):
            return reference.name == _PATCHED
    return False


def _is_allowed_for(reference: Reference, fate: Fate, module: Module) -> bool:
    """Whether a guard around the name gives today's release a way that works."""
    guard = next(
        (one for one in module.ancestors(reference.node) if is_guard(one, module.tree)), None
    )
    if guard is None or fate.change is Change.REPLACED:
        return False
    if not isinstance(guard, ast.Try) or not module.era.is_tf1 or fate.change is Change.PUBLISHED:
        return True
    if module.statement_of(reference.node) not in guard.body:
        return True
    handlers = [node for handler in guard.handlers for node in ast.walk(handler)]
    fallbacks = [
        module.name_of(one) for one in handlers if isinstance(one, ast.alias | ast.Attribute)
    ]
    fates = [fate_of(name, True) for name in fallbacks if name]
    is_lost = fate.change is Change.GONE and not fates  # the program does without it
    return is_lost or any(not one or one.change is Change.PUBLISHED for one in fates)


def _is_read_from_root(reference: Reference, module: Module) -> bool:
    """As in `tf.python.ops`, which fails whatever has been imported."""
    root = None if reference.is_import else reference.part("tensorflow")
    return root is not None and canonical(module.name_of(root)) == "tensorflow"


def _imported_instead(name: str) -> Fate:
    if member := private_member(name):
        return Fate(Change.RENAMED, member, member)
    return Fate(Change.GONE, name, advice="Import the private module by name, if it is needed.")
