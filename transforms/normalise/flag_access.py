import ast
from collections.abc import Iterator

from tfcodemod.analysis.project.sign import Sign
from tfcodemod.api import Call, Finding, Fix, Kind, Module, rule, use_support
from tfcodemod.names.dotted import last_part

from ._flags import FLAGS

_DEFINERS = [f"DEFINE_{kind}" for kind in ("string", "integer", "float", "boolean", "bool")]


@rule("flag-access", methods={"_parse_flags"})
def parse_by_calling(call: Call, module: Module) -> Iterator[Finding]:
    """`FLAGS._parse_flags()` and `FLAGS.__flags`, which went with TensorFlow 1.4, are replaced.

    `FLAGS.__flags` still exists, but holds flag objects where it held their values.
    """
    if not _may_be_flags(call.receiver, module) or module.is_guarded(call.node):
        return
    said = "`_parse_flags` is gone: the flags are parsed by calling them"
    if call.node.args or call.node.keywords:
        yield module.manual(call.node, f'{said}, as in `FLAGS(["", *args], known_only=True)`')
        return
    argv, fix = module.spell("sys.argv", call.node)
    rest = module.tree.outer_span(call.receiver)[1], module.tree.end(call.node)
    text = f"({argv}, known_only=True){'' if call.is_discarded else '[1:]'}"
    yield module.safe(call.node, said, module.replace(rest, text), fix)


@parse_by_calling.also(nodes={ast.Module})
def read_the_values(_: ast.Module, module: Module) -> Iterator[Finding]:
    if "__flags" not in module.text:
        return
    reads_value = any(node.attr == "value" for node in module.nodes(ast.Attribute))
    is_early = "._parse_flags(" in module.text or module.facts.program_signs & Sign.TF0_NAME
    for node, flags in _private_tables(module):
        if not _may_be_flags(flags, module) or module.is_guarded(node):
            continue
        said = f"{module.code(node)} no longer holds the values of the flags"
        is_gone = isinstance(node, ast.Subscript)
        if isinstance(getattr(module.parent(node), "ctx", None), ast.Store):
            yield module.manual(node, f"{said}: set one with `setattr`")
        elif is_gone or (is_early and not reads_value):
            yield module.safe(node, said, _as_dict(node, flags, module))
        elif not reads_value:
            guess = "as it did until TensorFlow 1.4, which this seems to be written for"
            yield module.unsafe(node, f"{said}, {guess}", _as_dict(node, flags, module))


def _private_tables(module: Module) -> Iterator[tuple[ast.expr, ast.expr]]:
    for node in (*module.nodes(ast.Attribute), *module.nodes(ast.Subscript)):
        match node:
            case ast.Attribute(flags, "__flags", ast.Load()):
                # In a class, Python would have made another name of it.
                if not any(isinstance(above, ast.ClassDef) for above in module.ancestors(node)):
                    yield node, flags
            case ast.Subscript(
                ast.Attribute(flags, "__dict__") | ast.Call(ast.Name("vars"), [flags]),
                ast.Constant("__flags"),
                ast.Load(),
            ):
                yield node, flags


def _as_dict(node: ast.expr, flags: ast.expr, module: Module) -> Fix:
    function, fix = use_support(module, "flag_values.as_dict", node)
    (start, end), (inner_start, inner_end) = module.span(node), module.span(flags)
    opening = module.replace((start, inner_start), f"{function}(")
    return Fix.of(opening, module.replace((inner_end, end), ")"), fix)


def _may_be_flags(node: ast.expr, module: Module) -> bool:
    is_unknown = module.kinds_of(node) == {Kind.UNKNOWN} and module.era.is_tf1
    return is_unknown or any(value.name in FLAGS for value in module.values_of(node))


@parse_by_calling.also(nodes={ast.Module})
def report_undefined_flags(_: ast.Module, module: Module) -> Iterator[Finding]:
    """Only where the module defines all flags of its program, and each by a literal name."""
    if "DEFINE_" not in module.text or not module.facts.is_entry:
        return
    names = {
        (argument := module.call(call).argument(0, "name")) and module.literal_of(argument)
        for call in module.flow.calls
        if last_part(module.name_of(call.func)).startswith("DEFINE_")
    }
    definers = {path for name in _DEFINERS for path in module.inference.modules_that("call", name)}
    if None in names or definers & set(module.project.programs.imported_by(module.path)):
        return
    for node in module.nodes(ast.Attribute) if names else ():
        is_set = isinstance(node.ctx, ast.Store) and module.name_of(node.value) in FLAGS
        if is_set and node.attr not in names:
            names.add(node.attr)
            yield module.manual(
                node, f"a flag can no longer be made by setting it: define `{node.attr}`"
            )
