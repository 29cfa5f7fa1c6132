import ast
import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

from tfcodemod.api import Call, Finding, Fix, Kind, Module, Part, Reference, rule, use_support
from tfcodemod.names.dotted import is_under, last_part
from tfcodemod.names.keras import Api, has

from .._classes import layer_method_around
from .._origin import family_of
from .._spelling import from_root, spelled
from .._tables import operations
from ..gate._set_up import SWITCHES
from ._forms import is_batch_size, row_for
from ._places import places_of
from ._rows import Given, Row, rewritten, rows_of
from ._variables import is_weight, variable_row

_BACKENDS = ("keras.backend.", "tf_legacy.keras_backend.")
_DTYPE = re.compile(r"tensorflow\.(?:dtypes\.)?(u?int\d+|float\d+|bool)$")
_RANDOM = re.compile(r"random[._](?!set_seed|.*(initializer|variable))|truncated_normal$")


@rule("keras-operation", references={"tensorflow", "keras.backend", "tf_legacy.keras_backend"})
def use_keras_ops(reference: Reference, module: Module) -> Iterator[Finding]:
    """`K.*`, and `tf.*` in a layer, a loss or on a symbolic tensor, become `keras.ops`.

    That is no rename: axes, cut points and types are written so that the numbers stay. A function
    of the program keeps its `tf.*` if one of them has no equal. Where such a one is given a
    symbolic tensor, it runs in a layer. A layer's `tf.Variable` becomes one of Keras.
    """
    node, name = reference.node, reference.name
    is_of_backend = name.startswith(_BACKENDS)
    if isinstance(node, ast.alias) or (name.startswith("keras.") and has(Api.KERAS3, name)):
        return
    plan, call = _plan_of(module), module.call_of(node)
    if call and is_batch_size(module.parent(call.node), module):
        size = module.parent(call.node)
        assert size
        yield module.safe(node, "the size of the batch is left open", module.replace(size, "-1"))
    elif call and is_weight(call, module):
        yield _as_weight(call, module)
    elif (fix := plan.fix_of(reference)) and (is_of_backend or plan.leaves_tensorflow(node)):
        yield module.safe(node, f"`{last_part(name)}` is written for any backend", fix)
    elif call and plan.is_on_symbolic(call) and _is_operation(call, module):
        yield module.safe(
            node, "on a symbolic tensor, this has to run in a layer", _wrap(node, call.name, module)
        )
    elif not call and (name in plan.handed_on or places_of(module).is_applied(node)):
        made = plan.fix_of(reference) or _wrap(node, name, module)
        yield module.safe(node, "this is later given a symbolic tensor", made)
    elif call and _RANDOM.search(name) and module.era.is_tf1 and plan.is_in_graph(call):
        yield module.manual(
            node, "this drew anew for each batch, and now would once: use a `Lambda`"
        )
    elif name.startswith("keras.") and has(Api.KERAS3_IN_TENSORFLOW, name):
        if name not in operations("only in graphs").split() and reference.spelled == name:
            text, imports = from_root(module, f"tensorflow.{name}", node)
            message = f"only TensorFlow's Keras still has `{last_part(name)}`"
            yield module.safe(node, message, module.replace(node, text), imports)


def _as_weight(call: Call, module: Module) -> Finding:
    if found := variable_row(call, module):
        message = "Keras 3 trains and saves only its own variables"
        return module.safe(call.node.func, message, rewritten(call, *found, module))
    return module.manual(call.node, "Keras 3 would not track this variable: use `self.add_weight`")


def _is_operation(call: Call, module: Module) -> bool:
    if call.name.startswith("keras."):
        is_there = has(Api.KERAS3_IN_TENSORFLOW, call.name) and call.reference is not None
        return is_there and call.name not in operations("only in graphs").split()
    is_numpy = is_under(call.name, "tensorflow.experimental.numpy")
    is_unknown = is_under(call.name, "tensorflow.raw_ops") or is_numpy
    return (
        is_unknown
        or call.name.endswith(("moments", "top_k"))
        or any(
            it.kind is Kind.TENSOR or it.holds is Kind.TENSOR for it in module.values_of(call.node)
        )
    )


def _wrap(function: ast.AST, name: str, module: Module) -> Part:
    text, fix = use_support(module, "keras_tensorflow.operation", function)
    return module.replace(function, f'{text}("{name.removeprefix("tensorflow.")}")'), fix


class _Plan:
    def __init__(self, module: Module) -> None:
        self._module = module
        self._places = places_of(module)
        self._rows: dict[ast.AST, tuple[Row, Given] | None] = {}
        self._leaves: dict[ast.AST, bool] = {}

    def fix_of(self, reference: Reference) -> Fix | None:
        module, node, name = self._module, reference.node, reference.name
        if call := module.call_of(node):
            found = self._row(call)
            return rewritten(call, *found, module) if found else None
        if name == "tensorflow.newaxis":
            return Fix.of(module.replace(node, "None"))
        if (dtype := _DTYPE.match(name)) and self._is_plain_dtype(node):
            return Fix.of(module.replace(node, f'"{dtype[1]}"'))
        if function := _as_function(name, module):
            text, fix = spelled(module, function, node)
            return Fix.of(module.replace(node, text), fix)
        return None

    def leaves_tensorflow(self, node: ast.AST) -> bool:
        """Whether this mention of TensorFlow has to go, or all those of its function can."""
        module = self._module
        call, parent = module.call_of(node), module.parent(node)
        if call and self.is_on_symbolic(call):
            return True
        if not call and (user := self._user(node)):
            is_keras = user.name.startswith("keras.") or user.method == "add_weight"
            return is_keras or self.leaves_tensorflow(user.node.func)
        if isinstance(parent, ast.Tuple) and isinstance(up := module.parent(parent), ast.Subscript):
            if self._places.is_symbolic(up.value):
                return True
        unit = self._places.unit_around(node)
        if unit not in self._leaves:
            self._leaves[unit] = self._is_wanted(unit) and all(
                map(self._can_go, self._by_unit[unit])
            )
        return self._leaves[unit]

    def is_on_symbolic(self, call: Call) -> bool:
        given = [*call.node.args, *(it.value for it in call.node.keywords if it.arg != "name")]
        return any(self._places.is_symbolic(it) for it in given[:1]) or any(
            self._places.is_surely_symbolic(it) for it in given[1:]
        )

    @cached_property
    def handed_on(self) -> set[str]:
        """The functions of TensorFlow that reach a symbolic tensor by way of a variable."""
        module = self._module
        return {
            value.name
            for call in map(module.call, module.flow.calls)
            if call.node.args and not call.reference
            for value in module.values_of(call.node.func)
            if value.kind is Kind.NAME and value.name.startswith("tensorflow.")
            if self.is_on_symbolic(call)
        }

    def is_in_graph(self, call: Call) -> bool:
        return not self._places.is_in_model(call.node) and self._places.makes_graph(call.node)

    def _row(self, call: Call) -> tuple[Row, Given] | None:
        if call.node not in self._rows:
            self._rows[call.node] = row_for(call, self._module)
        return self._rows[call.node]

    @cached_property
    def _by_unit(self) -> dict[ast.AST, list[Reference]]:
        units: dict[ast.AST, list[Reference]] = {}
        for it in self._module.references:
            if not it.is_import and it.name.startswith(("tensorflow.", *_BACKENDS)):
                units.setdefault(self._places.unit_around(it.node), []).append(it)
        return units

    def _is_wanted(self, unit: ast.AST) -> bool:
        """Code that feeds data or prints results is left as it is."""
        nodes = [it.node for it in self._by_unit.setdefault(unit, [])]
        calls = filter(None, map(self._module.call_of, nodes))
        return (
            any(
                self._places.is_in_model(it) or layer_method_around(self._module, it)
                for it in nodes
            )
            or (isinstance(unit, ast.FunctionDef) and any(map(self.is_on_symbolic, calls)))
            or self._places.is_helper(unit)
        )

    def _can_go(self, reference: Reference) -> bool:
        node, name = reference.node, reference.name
        if name in SWITCHES or (name.startswith("keras.") and has(Api.KERAS3, name)):
            return True
        if call := self._module.call_of(node):
            return is_weight(call, self._module) or self._row(call) is not None
        is_dtype = _DTYPE.match(name) and self._is_plain_dtype(node)
        return bool(is_dtype or name == "tensorflow.newaxis" or _as_function(name, self._module))

    def _is_plain_dtype(self, node: ast.AST) -> bool:
        """A string does as well for what Keras is given."""
        user = self._user(node)
        if user is None:
            return False
        is_keras = user.name.startswith("keras.") or user.method == "add_weight"
        return is_keras or is_weight(user, self._module) or self._row(user) is not None

    def _user(self, node: ast.AST) -> Call | None:
        """The call of a library that takes `node` as an argument."""
        module = self._module
        parent = module.parent(node)
        parent = module.parent(parent) if isinstance(parent, ast.keyword) else parent
        call = module.call(parent) if isinstance(parent, ast.Call) else None
        return call if call and (call.name or call.method == "add_weight") else None


def _as_function(name: str, module: Module) -> str:
    """For a function that is handed on, as an activation is."""
    if last_part(name) == "sigmoid" and family_of(module).takes_entropy_itself:
        return ""
    rows = rows_of(name)
    if rows and rows[0].is_rename and len(rows[0].parameters) == 1:
        is_activation = rows[0].new in operations("activations").split()
        return f"keras.{'activations' if is_activation else 'ops'}.{rows[0].new}"
    return ""


@lru_cache(maxsize=1)
def _plan_of(module: Module) -> _Plan:
    return _Plan(module)
