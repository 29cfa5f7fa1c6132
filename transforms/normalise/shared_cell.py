import ast
from collections.abc import Iterator

from tfcodemod.analysis.project.sign import Sign
from tfcodemod.api import Call, Finding, Fix, Module, rule
from tfcodemod.knowledge.tensorflow.signs import era_names
from tfcodemod.names.dotted import is_under, longest_prefix

_STACKS = {
    "tensorflow.models.rnn.rnn_cell.MultiRNNCell",
    "tensorflow.nn.rnn_cell.MultiRNNCell",
    "tensorflow.python.ops.rnn_cell.MultiRNNCell",
}
_RNN_MODULES = "tensorflow.models.rnn.rnn", "tensorflow.nn", "tensorflow.python.ops.rnn"
_BOTH_WAYS = {
    f"{place}.{function}"
    for place in _RNN_MODULES
    for function in ("bidirectional_rnn", "bidirectional_dynamic_rnn")
}
# The position of the cell in each function that runs one.
_RUNNERS = {
    **{f"{place}.{function}": 0 for place in _RNN_MODULES for function in ("rnn", "dynamic_rnn")},
    **{
        f"tensorflow.{place}.seq2seq.{function}": position
        for place in ("models.rnn", "nn", "python.ops")
        for function, position in (("rnn_decoder", 2), ("attention_decoder", 3))
    },
}


@rule("shared-cell", calls=_STACKS)
def copy_the_cell_for_each_layer(call: Call, module: Module) -> Iterator[Finding]:
    """In TensorFlow 0.x code, each layer and each direction of an RNN gets a cell of its own.

    A cell then held no weights, so `MultiRNNCell([cell] * 3)` made three sets of them. Today it
    makes one, in silence if the sizes happen to fit. The fix is unsafe unless the same function
    uses a name that went with 1.0: a later program may share the weights on purpose. A cell that
    is run in a second variable scope is reported.
    """
    match call.argument(0, "cells"):
        case ast.BinOp(ast.List([cell]) as single, ast.Mult(), count) as cells if (
            module.span(single)[0] == module.span(cells)[0]
        ):
            between = module.span(cell)[1], module.span(count)[0]
            fix = Fix.of(
                None if isinstance(cell, ast.Call) else _copied(cell, module),
                module.replace(between, " for _ in range("),
                module.replace((module.span(count)[1], module.span(cells)[1]), ")]"),
            )
            yield from _separated(cells, "layer", fix, module)


@copy_the_cell_for_each_layer.also(calls=_BOTH_WAYS)
def copy_the_cell_for_each_direction(call: Call, module: Module) -> Iterator[Finding]:
    forward, backward = call.argument(0, "cell_fw"), call.argument(1, "cell_bw")
    named = isinstance(backward, ast.Name | ast.Attribute)
    if forward and backward and named and ast.dump(forward) == ast.dump(backward):
        yield from _separated(backward, "direction", _copied(backward, module), module)


@copy_the_cell_for_each_layer.also(calls=set(_RUNNERS))
def report_a_cell_run_in_two_scopes(call: Call, module: Module) -> Iterator[Finding]:
    cell = call.argument(_RUNNERS[call.name], "cell")
    if cell is None or not module.facts.program_signs & Sign.TF0_NAME:
        return
    for use in module.uses_of(cell):
        other = next((node for node in module.ancestors(use) if isinstance(node, ast.Call)), None)
        if other is None or module.name_of(other.func) not in _RUNNERS:
            continue
        between = module.span(other)[1], module.span(call.node)[0]
        if (
            between[0] < between[1]
            and "reuse" not in module.text_of(between)
            and _variable_scope(module.call(other), module) != _variable_scope(call, module)
        ):
            yield module.manual(
                cell,
                f"{module.code(cell)} has run in another variable scope. TensorFlow 0.x made new "
                "weights here, but the cell now keeps its first ones: make a second cell",
                lingers=True,
            )
            return


def _variable_scope(call: Call, module: Module) -> tuple[object, ...]:
    """What decides the scope in which a call makes its variables."""
    given = call.argument(None, "scope")
    default = call.name if ".seq2seq." in call.name else "RNN"
    blocks = (node for node in module.ancestors(call.node) if isinstance(node, ast.With))
    return ast.dump(given) if given else default, next(blocks, None)


def _copied(cell: ast.expr, module: Module) -> Fix:
    deepcopy, imports = module.spell("copy.deepcopy", cell)
    return Fix.of(module.wrap(cell, f"{deepcopy}(", ")"), imports)


def _separated(node: ast.expr, part: str, fix: Fix, module: Module) -> Iterator[Finding]:
    message = f"TensorFlow 0.x gave each {part} its own weights; one cell would now share them"
    scope = module.scope_of(node)
    if any(
        _went_with_1_0(reference.name)
        and module.scope_of(reference.node) is scope
        and not module.is_guarded(reference.node)
        for reference in module.references
    ):
        yield module.safe(node, message, fix)
    elif module.facts.program_signs & Sign.TF0_NAME:
        guess = "the program was taken to be that old, as it uses a name that went with 1.0"
        yield module.unsafe(node, f"{message} ({guess})", fix, lingers=True)


def _went_with_1_0(name: str) -> bool:
    listed = longest_prefix(name, era_names("tensorflow0_only"))
    return bool(listed) or is_under(name, "tensorflow.models.rnn")
