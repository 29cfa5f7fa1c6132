import ast
from collections.abc import Iterator

from tfcodemod.analysis.flow.statements import Import
from tfcodemod.api import Call, Finding, Fix, Module, Part, Reference, rule
from tfcodemod.names.dotted import V1, canonical, is_bare, is_under

from ...normalise._fates import fate_of, is_elsewhere
from ...normalise._import_edits import redirected
from ...normalise._respelling import imported_references
from ...normalise._tables import is_attribute_only, is_private

_AS_ITSELF = f"{V1} as tensorflow"


@rule("compat-v1-import", nodes={ast.Module})
def import_the_v1_api(_: ast.Module, module: Module) -> Iterator[Finding]:
    """TensorFlow 1 code imports `tensorflow.compat.v1`, under the name that it already uses.

    Every call then keeps its TensorFlow 1 meaning, also where today's function has the same name
    and other arguments or defaults, and none has to be edited.
    """
    if not module.facts.on_v1:
        return
    statements = [one for one, _ in module.flow.imports if not _has_fallback(one, module)]
    moves = [(statement, Fix.of(_moves(statement, module))) for statement in statements]
    if moved := [statement for statement, fix in moves if fix.edits]:
        yield module.safe(
            moved[0],
            "TensorFlow 1's API is now `tensorflow.compat.v1`",
            (fix for _, fix in moves),
            Fix(provides=(module.imports.v1_key,)),
            evidence=f"This is TensorFlow 1 code: {module.facts.evidence}",
        )


@import_the_v1_api.also(calls={"mock.patch", "unittest.mock.patch"})
def patch_what_is_called(call: Call, module: Module) -> Iterator[Finding]:
    match call.argument(0):
        case ast.Constant(str(name)) as target if module.facts.on_v1:
            if name.startswith("tensorflow.") and _is_in_v1(name):
                text = module.text_of(target).replace("tensorflow", V1, 1)
                yield module.safe(
                    target, f"the code now calls `{V1}`", module.replace(target, text)
                )


@import_the_v1_api.also(references={"tensorflow.__file__", "tensorflow.__path__"})
def keep_the_place_of_tensorflow(reference: Reference, module: Module) -> Iterator[Finding]:
    root = reference.part("tensorflow")
    if root and reference.on_v1 and is_bare(reference.spelled):
        modules, fix = module.spell("sys.modules", root)
        edit = module.replace(root, f'{modules}["tensorflow"]')
        yield module.safe(root, "`compat.v1` lies in another folder than TensorFlow", edit, fix)


def _has_fallback(statement: Import, module: Module) -> bool:
    """Whether another branch of a guard around it already imports `compat.v1`."""
    return V1 in module.project.outlines[module.path].imports and module.is_guarded(statement)


def _moves(statement: Import, module: Module) -> Iterator[Part]:
    names = {alias: found.spelled for alias, found in imported_references(statement, module)}
    targets = {
        alias: V1 + name.removeprefix("tensorflow")
        for alias, name in names.items()
        if _is_in_v1(name)
    }
    if isinstance(statement, ast.ImportFrom):
        yield redirected(statement, targets, module) if targets else None
        return
    for alias, target in targets.items():
        if not alias.asname:
            yield module.replace(alias, _AS_ITSELF)
        elif is_attribute_only(canonical(target)):
            yield redirected(statement, {alias: target}, module)
        else:
            yield module.insert(module.tree.start(alias) + len("tensorflow"), ".compat.v1")
    if any(not alias.asname and alias not in targets for alias in names):
        yield _rebound(statement, module)


def _is_in_v1(name: str) -> bool:
    """False also for what has moved, since the rule that follows it picks its API."""
    if is_under(name, "tensorflow.compat.v1") or is_under(name, "tensorflow.compat.v2"):
        return False
    is_public = not (is_private(name) or is_elsewhere(name) or is_under(name, "tensorflow.compat"))
    return is_public and fate_of(name, True) is None


def _rebound(statement: ast.Import, module: Module) -> Part:
    """`import tensorflow.x` binds `tensorflow` too, and to today's API."""
    end = module.tree.end(statement)
    is_bound_later = any(
        module.tree.start(other) > end and (alias.asname or alias.name) == "tensorflow"
        for other, _ in module.flow.imports
        for alias in other.names
    )
    is_used = any(
        module.text_of(one.node).startswith("tensorflow.") and _is_in_v1(one.name)
        for one in module.references
        if not one.is_import and is_under(one.name, "tensorflow")
    )
    if is_used and not is_bound_later:
        return module.lines_after(statement, f"import {_AS_ITSELF}")
    return None
