import ast
from collections.abc import Iterator

from tfcodemod.api import Finding, Fix, Module, Project, Reference, needs_support, rule
from tfcodemod.names.dotted import SUPPORT_PACKAGE, is_under

from ._catalog import look_up
from ._escapes import MENTIONED

_PACKAGE = "tf_slim"
_PROBLEM = "tf-slim's `batch_norm` fails on today's TensorFlow"


@rule("tf-slim", project=True)
def replace_tf_slim(project: Project) -> Iterator[Finding]:
    """A project that uses `batch_norm` of the tf-slim package gets slim from `tf_legacy`.

    That layer fails in tf-slim 1.1.0, its last release. The whole project changes over or none of
    it does, because an `arg_scope` reaches only the layers of its own library.
    """
    users = [
        project.module(path)
        for path in project.facts.outlines
        if any(is_under(name, _PACKAGE) for name in project.facts.usage(path).names)
    ]
    mentions = {m: [each for each in m.references if is_under(each.name, _PACKAGE)] for m in users}
    failing = [(m, r) for m in users for r in mentions[m] if r.name.endswith(".batch_norm")]
    if not failing:
        return
    fixes = {module: [_fix(each, module) for each in found] for module, found in mentions.items()}
    if not all(map(all, fixes.values())):
        advice = f"Write `from {SUPPORT_PACKAGE} import slim` for its imports, and migrate again."
        yield from (module.manual(each.node, f"{_PROBLEM}. {advice}") for module, each in failing)
        return
    changing = [module for module in users if mentions[module]]
    for module, following in zip(changing, changing[1:] + changing[:1], strict=True):
        ring = Fix(provides=(f"tf-slim:{module.path}",), needs=(f"tf-slim:{following.path}",))
        message = f"{_PROBLEM}, so slim now comes from `{SUPPORT_PACKAGE}`"
        yield module.safe(mentions[module][0].node, message, fixes[module], ring)


def _fix(reference: Reference, module: Module) -> Fix | None:
    rest = reference.name.removeprefix(_PACKAGE)
    match module.parents[reference.node]:
        case ast.Import([alias]) as statement if alias.name == _PACKAGE:
            moved = module.redirect_import(statement, {alias: f"{SUPPORT_PACKAGE}.slim"})
            return Fix.of(moved, needs_support("slim"))
        case ast.Import() | ast.ImportFrom():
            return None
    if look_up(f"tensorflow.contrib.slim{rest}").is_missing:
        return None
    return needs_support("slim" + (rest or MENTIONED))
