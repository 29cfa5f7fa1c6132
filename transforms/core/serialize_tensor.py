from collections.abc import Iterator

from tfcodemod.analysis.values.kinds import TENSORS
from tfcodemod.api import Call, Finding, Fix, Kind, Module, rule

from ._graph_scopes import traced_by
from ._sessions import has_default_session, is_in_a_graph_block, needs_feeding, session_at

_MESSAGE = "a tensor has no `SerializeToString`"
_FETCHED = {".run", ".eval", ".numpy"}


@rule("serialize-tensor", methods={"SerializeToString"})
def serialize_a_tensor_proto(call: Call, module: Module) -> Iterator[Finding]:
    """A tensor is not a proto message: `tf.make_tensor_proto` makes one of its value.

    A tensor in a graph has no value until a session runs it, so the session in scope does. Real
    messages, and values of no known kind, stay as they are.
    """
    tensor = call.receiver
    kinds = module.kinds_of(tensor)
    is_fetched = all(value.name in _FETCHED for value in module.values_of(tensor))
    if not (kinds <= TENSORS or is_fetched):
        return
    evidence = module.describe(tensor)
    name, imports = module.spell("tensorflow.make_tensor_proto", call.node)
    fix = module.pass_to(tensor, name) if is_fetched else _of_its_value(call, module, name)
    if isinstance(fix, str):
        yield module.manual(call.node, f"{_MESSAGE}, and {fix}", evidence=evidence)
    else:
        yield module.safe(call.node, _MESSAGE, fix, imports, evidence=evidence)


def _of_its_value(call: Call, module: Module, to_proto: str) -> Fix | str:
    """The edit that passes the tensor's value on; or why there is none, and what to write."""
    tensor = call.receiver
    if module.kind_of(tensor) in (Kind.SPARSE_TENSOR, Kind.KERAS_TENSOR):
        return "this one has no single value: serialise a dense tensor that has been computed"
    if tracer := traced_by(module, call.node):
        return f"inside {tracer} it has no value: `tf.io.serialize_tensor` gives a string tensor"
    if not module.facts.in_graph_mode and not is_in_a_graph_block(module, call.node):
        return module.pass_to(tensor, to_proto)
    fetch = "`tf.make_tensor_proto(session.run(tensor, feed_dict)).SerializeToString()`"
    if needs_feeding(module, tensor):
        return f"this one needs a placeholder to be fed: write {fetch}"
    if session := session_at(module, call.node):
        return module.pass_to(tensor, to_proto, f"{session}.run")
    if has_default_session(module, call.node):
        return module.wrap(module.tree.outer_span(tensor), f"{to_proto}(", ".eval())")
    if all(value.name == "tensorflow.constant" for value in module.values_of(tensor)):
        name, imports = module.spell("tensorflow.get_static_value", call.node)
        return Fix.of(module.pass_to(tensor, to_proto, name), imports)
    return f"no session is open here to give it a value: where one is, write {fetch}"
