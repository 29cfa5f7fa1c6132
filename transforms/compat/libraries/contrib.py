import ast
from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Module, Project, Reference, needs_support, rule
from tfcodemod.names.dotted import SUPPORT_PACKAGE, is_under

from ..copying._facades import added_by_owner
from ._arguments import unsupported_arguments
from ._bindings import PLACEHOLDERS
from ._catalog import advice_for, is_removed, look_up, old_name
from ._escapes import MENTIONED
from ._rewriter import Rewriter, no_replacement
from ._uses import is_misattributed, mentions, use_at

_PLACEHOLDERS = f"{SUPPORT_PACKAGE}.{PLACEHOLDERS}"


@rule("contrib", nodes={ast.Module})
def replace_contrib(_: ast.Module, module: Module) -> Iterator[Finding]:
    """`tf.contrib`, slim and the MNIST tutorial loader are replaced, with the same numbers.

    A name that core TensorFlow also has is spelled that way. The others come from `tf_legacy`,
    a package that is added to the project and holds just what it uses. Variables keep their names,
    so old checkpoints load. A name or an argument without a replacement is reported, and a module
    that uses it only inside a function can still be imported.
    """
    bindings, uses = mentions(module)
    if bindings or uses:
        yield from Rewriter(module, bindings, uses).findings()


@replace_contrib.also(calls={"importlib.import_module"})
def replace_import_by_string(call: Call, module: Module) -> Iterator[Finding]:
    match call.argument(0, "name"):
        case ast.Constant(str(name)) as node if is_under(name, "tensorflow") and is_removed(name):
            symbol = look_up(name)
            if module.is_guarded(node) and not module.era.is_tf1:
                return
            if symbol.member or symbol.is_missing:
                yield no_replacement(node, symbol, module)
                return
            facade = f"{SUPPORT_PACKAGE}.{symbol.in_facade}"
            yield module.safe(
                node,
                f"{symbol.code} is now `{facade}`",
                module.replace(node, f'"{facade}"'),
                needs_support(symbol.in_facade + MENTIONED),
            )


@replace_contrib.also(references={SUPPORT_PACKAGE})
def report_what_is_still_unsupported(reference: Reference, module: Module) -> Iterator[Finding]:
    if reference.name.startswith(f"{_PLACEHOLDERS}."):
        name = reference.name.removeprefix(f"{_PLACEHOLDERS}.")
        advice = advice_for(name.partition(".")[0])
        yield module.manual(reference.node, f"`{name}` has no replacement. {advice}")
    elif isinstance(reference.node, ast.expr) and (name := old_name(reference.name)):
        yield from unsupported_arguments(
            use_at(reference.node, name, look_up(name), module), module
        )


@replace_contrib.also(project=True)
def report_what_facades_lack(project: Project) -> Iterator[Finding]:
    for path in project.facts.outlines:
        names = filter(None, map(old_name, project.facts.usage(path).names))
        if path in project.targets and any(look_up(name).is_missing for name in names):
            yield from _lacking(project.module(path), project)


def _lacking(module: Module, project: Project) -> Iterator[Finding]:
    for reference in module.references:
        name = old_name(reference.name)
        if name and isinstance(reference.node, ast.expr) and look_up(name).is_missing:
            use = use_at(reference.node, name, look_up(name), module)
            if not (is_misattributed(use, module) or added_by_owner(use.symbol, project)):
                yield no_replacement(use.node, use.symbol, module)
