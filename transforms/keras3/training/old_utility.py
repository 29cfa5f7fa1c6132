import ast
from collections.abc import Iterator

from tfcodemod.analysis.values.kinds import UNKNOWN_TEXT
from tfcodemod.api import Call, Finding, Kind, Module, rule
from tfcodemod.names.dotted import last_part

from .._arguments import given, literal
from .._origin import family_of
from .._ranks import ranks_of
from ._arguments import Arguments, passed_to, swapped


@rule("old-utility", calls={"keras.utils.get_file"})
def unpack_where_it_was(call: Call, module: Module) -> Iterator[Finding]:
    """`get_file`, `normalize` and `adapt` take what they took, and give what they gave.

    Keras 3 unpacks an archive into another folder, and takes no table or list for an array.
    """
    unpacks = any(literal(given(call, it)) for it in ("extract", "untar"))
    name = given(call, "fname")
    if call.reference and (
        unpacks or call.has_hidden_arguments or (name and _may_be_path(name, module))
    ):
        fix = swapped(call.reference, "old_utils.get_file", module)
        yield module.safe(call.node.func, "Keras 3 puts this in another place", fix)


def _may_be_path(name: ast.expr, module: Module) -> bool:
    return not all(
        it.kind is Kind.NONE
        or (it.kind is Kind.STRING and not any(mark in it.name for mark in f"/\\{UNKNOWN_TEXT}"))
        for it in module.values_of(name)
    )


@unpack_where_it_was.also(calls={"keras.utils.normalize"})
def normalize_as_numpy_does(call: Call, module: Module) -> Iterator[Finding]:
    data = call.argument(0, "x")
    if not (data and call.reference):
        return
    may_be_flat = literal(call.argument(1, "axis")) != 1 and not ranks_of(data, module) & {2, 3, 4}
    if may_be_flat or _may_be_no_array(data, module):
        fix = swapped(call.reference, "old_utils.normalize", module)
        yield module.safe(call.node.func, "this may now give a tensor, or another shape", fix)


def _may_be_no_array(data: ast.expr, module: Module) -> bool:
    kinds = module.kinds_of(data)
    is_open = not kinds.isdisjoint({Kind.UNKNOWN, Kind.OBJECT})
    return Kind.LIST in kinds or (is_open and "pandas" in family_of(module).words)


@unpack_where_it_was.also(methods={"adapt"})
def adapt_to_an_array(call: Call, module: Module) -> Iterator[Finding]:
    layers = {last_part(it.name) for it in module.values_of(call.receiver) if it.kind is Kind.LAYER}
    if not layers or "TextVectorization" in layers:
        return
    arguments = Arguments(call, module, "data batch_size steps")
    data = arguments.get("data")
    if "steps" in arguments and ("batch_size" in arguments or "Normalization" in layers):
        yield module.manual(call.node, "`adapt` counts no such steps now: pass a part of the data")
        return
    arguments.drop("batch_size")
    is_other = data and "Normalization" in layers and _may_be_no_array(data, module)
    wrapped = passed_to(data, "feeding.samples", module) if data and is_other else None
    if wrapped or arguments.fix("data").edits:
        yield module.safe(call.node, "`adapt` takes less now", wrapped, arguments.fix("data"))
