"""Which code runs inside a model, and which is handed symbolic tensors."""

import ast
import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

from tfcodemod.api import Kind, Module
from tfcodemod.names.dotted import last_part

from .._classes import (
    attribute_of_self,
    is_layer_name,
    keras_bases,
    makes_layer,
    method_around,
    with_helpers,
)
from .._origin import family_of
from .._values import PERHAPS_SYMBOLIC, SYMBOLIC, traces_of

_Function = ast.FunctionDef | ast.Lambda
_PARTS = ("keras.losses.", "keras.metrics.", "keras.regularizers.", "keras.constraints.")
_AROUND_CALL = {"train_step", "test_step", "predict_step", "__call__"}
_FEEDS = re.compile(r"\.(data|io|image)\.|\.map\(|\.numpy\(")
_TAKE_FUNCTIONS = {"compile", "Lambda", "Activation"}


class Places:
    def __init__(self, module: Module) -> None:
        self._module = module

    def function_around(self, node: ast.AST) -> ast.AST:
        """The innermost; or else the module."""
        return self._module.scope_of(node).node

    def unit_around(self, node: ast.AST) -> ast.AST:
        """The outermost function, or else the statement of the module."""
        above = [it for it in self._module.ancestors(node) if isinstance(it, _Function)]
        return above[-1] if above else self._module.statement_of(node)

    def is_in_model(self, node: ast.AST) -> bool:
        """In a layer, a loss, a metric or the like."""
        return not self._in_model.isdisjoint(self._module.ancestors(node))

    def is_symbolic(self, node: ast.expr) -> bool:
        traces = traces_of(self._module, node)
        return SYMBOLIC in traces or (PERHAPS_SYMBOLIC in traces and self._builds_graph(node))

    def is_surely_symbolic(self, node: ast.expr) -> bool:
        return SYMBOLIC in traces_of(self._module, node)

    def makes_graph(self, node: ast.AST) -> bool:
        """Whether the function or script around it joins layers."""
        scope = self.function_around(node)
        calls = (
            it for it in self._module.calls_named("Input") if self.function_around(it) is scope
        )
        return scope in self._applying_layers or any(calls)

    def is_helper(self, unit: ast.AST) -> bool:
        """A function on tensors whose callers are out of sight, in a module that reads no data."""
        if not isinstance(unit, ast.FunctionDef) or _FEEDS.search(self._module.text):
            return False
        words = family_of(self._module).words
        if "GradientTape" in words and "Input" not in words:
            return False  # Nothing is symbolic, and the tape needs TensorFlow in any case.
        names = (it for it in ast.walk(unit) if isinstance(it, ast.Name))
        parameters = {it.arg for it in unit.args.args} - {"self"}
        return any(it.id in parameters and traces_of(self._module, it) for it in names)

    def _builds_graph(self, node: ast.AST) -> bool:
        if self.is_in_model(node):
            return False
        function = self.function_around(node)
        if isinstance(function, ast.Lambda) and self._is_kept_for_a_graph(function):
            return True
        found = method_around(self._module, node)
        bases = keras_bases(self._module, found[0]) if found else ()
        is_block = getattr(function, "name", "") == "__call__" and all(map(is_layer_name, bases))
        return is_block or function in self._applying_layers or self._reads_a_store(node)

    def _is_kept_for_a_graph(self, function: ast.Lambda) -> bool:
        """In a table, or for `map` and `reduce`, whose calls the analysis does not follow."""
        parent = self._module.parent(function)
        is_kept = isinstance(parent, ast.Dict | ast.List | ast.Tuple) or self.is_applied(function)
        return is_kept and "Input" in family_of(self._module).words

    def is_applied(self, function: ast.AST) -> bool:
        """By one of Python's own functions, to what may be symbolic."""
        call = self._module.parent(function)
        if not (isinstance(call, ast.Call) and call.args[:1] == [function]):
            return False
        name = self._module.call(call).name
        if name == "functools.partial":
            return self.makes_graph(call) and not self.is_in_model(call)
        is_applier = name in ("builtins.map", "functools.reduce")
        return is_applier and any(traces_of(self._module, it) for it in call.args[1:])

    def _reads_a_store(self, node: ast.AST) -> bool:
        """Whether it reads a dict of `self`, in which another method may keep layers' outputs."""
        module = self._module
        stores = (it for it in ast.walk(node) if attribute_of_self(it))
        return any(
            self.function_around(mention) in self._applying_layers
            for store in stores
            if Kind.DICT in module.kinds_of(store)
            for mention in module.attributes_named(attribute_of_self(store))
        )

    @cached_property
    def _applying_layers(self) -> set[ast.AST]:
        """The functions that make a layer and call it at once. A script does much else."""
        module = self._module
        applied = (it for it in module.flow.calls if isinstance(it.func, ast.Call))
        found = {
            self.function_around(it)
            for it in applied
            if isinstance(it.func, ast.Call) and makes_layer(module, it.func)
        }
        return found - {module.tree.root}

    @cached_property
    def _in_model(self) -> set[ast.AST]:
        module = self._module
        functions = module.nodes(ast.FunctionDef)
        plain = {it.name: it for it in functions if not isinstance(module.parent(it), ast.ClassDef)}
        found: list[ast.AST] = [it for it in functions if self._is_called_by_keras(it)]
        for handed in self._handed_to_keras():
            if isinstance(handed, ast.Lambda):
                found.append(handed)
            elif isinstance(handed, ast.Name) and handed.id in plain:
                found.append(plain[handed.id])
            elif attribute_of_self(handed) and (around := method_around(module, handed)):
                found += with_helpers(around[0], attribute_of_self(handed))
        seen = set(found)
        for function in found:
            names = (it.id for it in ast.walk(function) if isinstance(it, ast.Name))
            for callee in {plain[name] for name in names if name in plain} - seen:
                if callee not in self._applying_layers:
                    seen.add(callee)
                    found.append(callee)
        return seen

    def _is_called_by_keras(self, function: ast.FunctionDef) -> bool:
        owner = self._module.parent(function)
        if any(it.arg in ("y_true", "y_pred") for it in function.args.args):
            return True
        bases = keras_bases(self._module, owner) if isinstance(owner, ast.ClassDef) else ()
        if any(it.startswith(_PARTS) or last_part(it) == "Initializer" for it in bases):
            return True
        is_apart = function.name in _AROUND_CALL or (
            function.name != "call" and function in self._applying_layers
        )
        return any(map(is_layer_name, bases)) and not is_apart

    def _handed_to_keras(self) -> Iterator[ast.AST]:
        for call in map(self._module.call, self._module.flow.calls):
            takes = (call.method or last_part(call.name)) in _TAKE_FUNCTIONS
            given = [*call.node.args] if takes else []
            given += [it.value for it in call.node.keywords if takes or it.arg == "activation"]
            for node in given:
                yield node
                if isinstance(node, ast.List | ast.Tuple | ast.Dict):
                    given += node.values if isinstance(node, ast.Dict) else node.elts
                elif isinstance(node, ast.Call):
                    given.append(node.func)


@lru_cache(maxsize=1)
def places_of(module: Module) -> Places:
    return Places(module)
