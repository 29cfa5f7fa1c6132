import ast
import re
from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Kind, Module, rule
from tfcodemod.names.dotted import last_part

from ._flags import FLAG_MODULES

_DEFINERS = {
    Kind.BOOL: "DEFINE_boolean",
    Kind.FLOAT: "DEFINE_float",
    Kind.INT: "DEFINE_integer",
    Kind.LIST: "DEFINE_list",
}
_REFUSED_DEFAULTS = {
    "DEFINE_integer": {Kind.BOOL, Kind.FLOAT, Kind.LIST},
    "DEFINE_float": {Kind.LIST},
    "DEFINE_string": set(_DEFINERS),
}
_COUNTS = re.compile(r"\w*(batch_size|_dim|_layers|_units|_classes)")
_INFINITIES = {"math.inf", "numpy.inf", "numpy.Inf", "numpy.infty"}
# Importing TensorFlow has absl define these. It does not read the first kind by itself.
_IDLE_FLAGS = {"log_dir", "profile_file", "test_random_seed", "test_srcdir", "test_tmpdir"}
_ACTIVE_FLAGS = {"alsologtostderr", "logtostderr", "pdb", "stderrthreshold", "v", "verbosity"}


@rule("flag-definition", calls=FLAG_MODULES)
def define_it_for_absl(call: Call, module: Module) -> Iterator[Finding]:
    """A flag gets a definition that absl accepts, which has been behind `tf.flags` since 1.5.

    absl checks or converts the type of a default, and has flags of its own, such as `log_dir`.
    """
    if last_part(call.name).startswith("DEFINE_") and not module.is_guarded(call.node):
        yield from _of_name(call, module)
        yield from _of_default(call, module)
        yield from _of_count(call, module)


def _of_name(call: Call, module: Module) -> Iterator[Finding]:
    argument = call.argument(0, "name") or call.argument(None, "flag_name")
    name = argument and module.literal_of(argument)
    if call.keyword("allow_override") or call.keyword("flag_values") or call.has_hidden_arguments:
        return
    said = f"absl already has a flag `{name}`"
    if name in _IDLE_FLAGS:
        yield module.safe(call.node, said, module.add_argument(call.node, "allow_override=True"))
    elif name in _ACTIVE_FLAGS:
        yield module.manual(call.node, f"{said}, and acts on it: give yours another name")


def _of_default(call: Call, module: Module) -> Iterator[Finding]:
    definer = last_part(call.name)
    default = call.argument(1, "default") or call.argument(None, "default_value")
    if default is None or definer not in _REFUSED_DEFAULTS:
        return
    kind = Kind.FLOAT if module.name_of(default) in _INFINITIES else module.kind_of(default)
    if kind not in _REFUSED_DEFAULTS[definer]:
        return
    said = f"`{definer}` now refuses the default {module.code(default)}"
    value, callee = module.literal_of(default), call.node.func
    if definer == "DEFINE_integer" and isinstance(value, float) and value.is_integer():
        yield module.safe(default, said, module.wrap(default, "int(", ")"))
    elif isinstance(callee, ast.Attribute):
        yield module.safe(default, said, module.rename_attribute(callee, _DEFINERS[kind]))
    else:
        yield module.manual(default, f"{said}: use `{_DEFINERS[kind]}`")


def _of_count(call: Call, module: Module) -> Iterator[Finding]:
    match call.node:
        case ast.Call(
            ast.Attribute(attr="DEFINE_float") as callee,
            [ast.Constant(str(name)), ast.Constant(int(count)), *_],
        ) if module.era.is_tf1 and count > 1 and _COUNTS.fullmatch(name):
            message = (
                f"`{name}` is now {count}.0, which no slice or shape takes; assumes that it counts"
            )
            yield module.unsafe(callee, message, module.rename_attribute(callee, "DEFINE_integer"))
