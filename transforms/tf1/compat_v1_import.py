import ast
from collections.abc import Iterator

from tfcodemod.analysis.flow import Import, imported_name
from tfcodemod.analysis.names import V1
from tfcodemod.rule.finding import Finding
from tfcodemod.rule.fix import Fix, Part
from tfcodemod.rule.imports import v1_import_key
from tfcodemod.rule.module import Module
from tfcodemod.rule.rule import rule

# These are not under `compat.v1`, or have rules of their own.
_ELSEWHERE = {"compat", "compiler", "contrib", "core", "estimator", "examples", "keras", "models"}
_PRIVATE = {"python", "tools", "tensorboard"}


@rule("compat-v1-import", nodes={ast.Module})
def import_the_v1_api(_: ast.Module, module: Module) -> Iterator[Finding]:
    """TensorFlow 1 code imports `tensorflow.compat.v1`, under the name that it already uses.

    Every call then keeps its TensorFlow 1 meaning, also where today's function has the same name
    and other arguments or defaults, and none has to be edited.
    """
    if not module.facts.on_v1:
        return
    has_fallback = V1 in module.project.outlines[module.path].imports
    statements = [
        statement
        for statement, _ in module.flow.imports
        if not (has_fallback and module.is_guarded(statement))
    ]
    moves = [(statement, Fix.of(_moves(statement, module))) for statement in statements]
    if moved := [statement for statement, fix in moves if fix.edits]:
        yield module.safe(
            moved[0],
            "TensorFlow 1's API is now `tensorflow.compat.v1`",
            (fix for _, fix in moves),
            Fix(provides=(v1_import_key(module.path),)),
            evidence=f"This is TensorFlow 1 code: {module.facts.evidence}",
        )


def _moves(statement: Import, module: Module) -> Iterator[Part]:
    public = [alias for alias in statement.names if _is_public(statement, alias, module)]
    if isinstance(statement, ast.ImportFrom):
        if len(public) == len(statement.names):
            start = module.text.index("tensorflow", module.tree.start(statement))
            yield module.insert(start + len("tensorflow"), ".compat.v1")
        return
    for alias in public:
        start = module.tree.start(alias)
        if alias.asname:
            yield module.insert(start + len("tensorflow"), ".compat.v1")
        else:
            yield module.replace(alias, f"{V1} as tensorflow")


def _is_public(statement: Import, alias: ast.alias, module: Module) -> bool:
    name = imported_name(statement, alias)
    root, member, *_ = *name.split("."), ""
    is_ours = module.project.modules.imported(module.path, name)
    return root == "tensorflow" and member not in _ELSEWHERE | _PRIVATE and not is_ours
