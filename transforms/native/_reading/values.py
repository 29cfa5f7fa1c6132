"""What the analysis has found out about some programs, and the questions that it answers."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from tfcodemod.api import Module

from .atoms import NOTHING, Atom, Box, Code, Does, Function, Instance, Tag, Value, is_ghost
from .meanings import short

ANY = ...  # the key of an item whose place is unknown
KEYS = object()
_CHANGES = Does.ASSIGNS | Does.TRAINS | Does.RESTORES | Does.UPDATES_IN_PLACE | Does.APPLIES_UPDATES


class Mutation(NamedTuple):
    node: ast.AST  # a call, or the target of an assignment
    receiver: ast.expr


class Values:
    def __init__(self, modules: Mapping[str, Module]) -> None:
        self.modules = modules
        self.codes: dict[ast.AST, Code] = {}
        self.reached: dict[Code, None] = {}
        self.where: dict[ast.AST, Code] = {}  # each statement and expression that can run
        self.values: dict[ast.AST, Value] = {}
        self.does: dict[ast.AST, Does] = {}
        self.callees: dict[ast.AST, dict[Code, None]] = {}
        self.libraries: dict[ast.Call, set[str]] = {}  # the short names that a call can reach
        self.arguments: dict[ast.Call, dict[tuple[Code, str], ast.expr]] = {}
        self.mutations: dict[ast.AST, Mutation] = {}
        self.stops: dict[ast.AST, str] = {}
        self.live_collections: set[str] = set()
        self.closures: set[Code] = set()  # functions that hold tensors of one trace
        self.run_by_graphs: set[Code] = set()  # through `py_func`
        self.initial: set[ast.AST] = set()  # the draws that start a variable
        self.averaged_tensors: set[ast.AST] = set()
        self.records: set[Box] = set()  # each of their items counts as a name of its own
        self.traced_classes: set[ast.AST] = set()  # their instances hold tensors of one trace
        self.heap: dict[Any, dict[Any, Value]] = {}
        self.shown: dict[ast.AST, str] = {}  # where tensors become text, and what needs consent
        self.shown_shapes: dict[ast.AST, None] = {}
        self.identities: dict[ast.Compare, None] = {}  # `==` between two variables
        self.differences: dict[ast.Call, tuple[ast.expr, ast.expr]] = {}  # of two sets of tensors
        self.augmented: dict[
            ast.AugAssign, None
        ] = {}  # `+=` on a variable, which left it as it was
        self.open_axes: set[int] = set()
        self.growth = 0
        self.are_variables_fixed = False  # so what is computed from them alone is a constant
        self.is_blind = False  # what has no value by now comes from code that cannot be seen
        self._effects: dict[ast.AST, Does] = {}
        self._code_effects: dict[Code, Does] = {}

    def of(self, node: ast.AST | None) -> Value:
        return self.values.get(node, NOTHING) if node else NOTHING

    def held(self, owner: Any, key: Any) -> Value:
        return self.heap.get(owner, {}).get(key, NOTHING)

    def hold(self, owner: Any, key: Any, value: Value) -> None:
        slots = self.heap.setdefault(owner, {})
        known = slots.get(key, NOTHING)
        if not value <= known:
            slots[key] = known | value
            self.growth += 1

    def contents(self, box: Box) -> Value:
        return NOTHING.union(*(it for key, it in self.heap.get(box, {}).items() if key is not KEYS))

    def deep(self, value: Iterable[Atom]) -> Value:
        """With all that lies in its containers."""
        found = set(value)
        boxes = [it for it in found if isinstance(it, Box)]
        for box in (it for it in boxes if it not in self.records):
            fresh = self.contents(box) - found
            found |= fresh
            boxes += [it for it in fresh if isinstance(it, Box)]
        return frozenset(found)

    def is_live(self, node: ast.AST | None) -> bool:
        atoms = self.deep(self.of(node))
        if self.closures and any(
            isinstance(it, Function) and it.code in self.closures for it in atoms
        ):
            return True
        return Tag.LIVE in atoms or any(Instance(it) in atoms for it in self.traced_classes)

    def is_ghost(self, node: ast.AST | None) -> bool:
        return is_ghost(self.of(node))

    def field_of(self, node: ast.AST) -> tuple[ast.AST, str] | None:
        """The record and the key of an item."""
        if not self.records or not isinstance(node, ast.Subscript | ast.Attribute):
            return None
        key = node.attr if isinstance(node, ast.Attribute) else key_of(node.slice)
        return next(((it.site, key) for it in self.records if it in self.of(node.value)), None)

    def is_symbol(self, node: ast.AST) -> bool:
        return isinstance(node, ast.Name | ast.Attribute) or self.field_of(node) is not None

    def stores_in(self, node: ast.AST) -> Iterator[ast.expr]:
        """Without those of comprehensions."""
        if (
            isinstance(node, ast.expr)
            and isinstance(getattr(node, "ctx", None), ast.Store)
            and self.is_symbol(node)
        ):
            yield node
        elif not isinstance(node, ast.comprehension | ast.FunctionDef | ast.ClassDef | ast.Lambda):
            for child in ast.iter_child_nodes(node):
                yield from self.stores_in(child)

    def has(self, node: ast.AST | None, tag: Tag) -> bool:
        return tag in self.deep(self.of(node))

    def library(self, node: ast.AST | None) -> str:
        """The one name of TensorFlow's that a node calls."""
        names = self.libraries.get(node, ()) if isinstance(node, ast.Call) else ()
        return next(iter(names)) if len(names) == 1 else ""

    def gradient_calls(self) -> list[ast.Call]:
        """These can differentiate by any tensor, and not only by variables."""
        return [call for call, names in self.libraries.items() if names & {"gradients", "hessians"}]

    def may_pass_gradients(self, node: ast.AST | None) -> bool:
        return (
            self.has(node, Tag.LEARNED)
            or self.has(node, Tag.VARIABLE)
            or bool(self.gradient_calls())
        )

    def module_of(self, node: ast.AST) -> Module:
        if node in self.where:
            return self.where[node].module
        return next(
            it for it in self.modules.values() if node in it.parents or node is it.tree.root
        )

    def parent(self, node: ast.AST) -> ast.AST | None:
        return self.module_of(node).parent(node)

    def code_of(self, node: ast.AST) -> Code:
        """A lambda counts as part of the code around it."""
        code = self.where[node]
        while isinstance(code.node, ast.Lambda) and code.scope.parent:
            code = self.codes[code.scope.parent.node]
        return code

    def short_name(self, node: ast.expr) -> str:
        return short(self.module_of(node).name_of(node))

    def stop(self, node: ast.AST, message: str) -> None:
        self.stops.setdefault(node, message)

    # These hold once the analysis is over.

    def effects(self, node: ast.AST) -> Does:
        """Of a statement or expression, with all that it calls."""
        if node not in self._effects:
            found = self.does.get(node, Does.NOTHING)
            for code in self.callees.get(node, ()):
                found |= self.effects_of_code(code)
            for child in () if isinstance(node, ast.FunctionDef) else ast.iter_child_nodes(node):
                if more := self.effects(child):
                    found |= more
            self._effects[node] = found
        return self._effects[node]

    def effects_of_code(self, code: Code) -> Does:
        if not self._code_effects:
            known = self._code_effects = dict.fromkeys(self.codes.values(), Does.NOTHING)
            pending = [(self.where[node], does) for node, does in self.does.items()]
            for each, does in pending:
                if does not in known[each]:
                    known[each] |= does
                    pending += [(caller, does) for caller in each.callers.values()]
        return self._code_effects[code]

    def doing(self, does: Does) -> list[ast.AST]:
        return [node for node, done in self.does.items() if done & does]

    def changes_variables(self) -> bool:
        loads = (getattr(getattr(it, "func", None), "attr", "") for it in self.doing(Does.RUNS))
        return "load" in loads or bool(self.doing(_CHANGES))

    def has_optimizer_state(self) -> bool:
        kinds = map(self.library, self.doing(Does.MAKES_OPTIMIZER))
        return any(it != "train.GradientDescentOptimizer" for it in kinds)

    def nodes_run_by(self, node: ast.AST) -> list[ast.AST]:
        """Its parts, and those of all that it calls."""
        return [
            *inside(node),
            *(it for code in self.called_from([node]) for it in body_nodes(code)),
        ]

    def called_from(self, nodes: Iterable[ast.AST]) -> list[Code]:
        """The functions that these can run, directly or not."""
        found = {
            code: None for node in nodes for it in inside(node) for code in self.callees.get(it, ())
        }
        pending = list(found)
        for code in pending:
            for node in body_nodes(code):
                fresh = [it for it in self.callees.get(node, ()) if it not in found]
                found.update(dict.fromkeys(fresh))
                pending += fresh
        return pending


def inside(node: ast.AST) -> Iterator[ast.AST]:
    """A node and its parts in the order of the text, without the bodies of its definitions."""
    pending = [node]
    while pending:
        each = pending.pop()
        yield each
        if not isinstance(each, ast.FunctionDef | ast.ClassDef):
            pending += reversed([*ast.iter_child_nodes(each)])


def body_of(code: Code) -> list[Any]:
    body = getattr(code.node, "body", [])
    return body if isinstance(body, list) else [body]


def body_nodes(code: Code) -> Iterator[ast.AST]:
    for statement in body_of(code):
        yield from inside(statement)


def argument(call: ast.Call, position: int | None, keyword: str = "") -> ast.expr | None:
    if position is not None and position < len(call.args):
        return call.args[position]
    return next((it.value for it in call.keywords if it.arg == keyword), None)


def key_of(node: ast.AST | None) -> Any:
    return node.value if isinstance(node, ast.Constant) and node.value is not ... else ANY


def receiver_of(call: ast.AST | None) -> ast.expr | None:
    """The `x` of `x.method()`."""
    function = getattr(call, "func", None)
    return function.value if isinstance(function, ast.Attribute) else None


def has_hidden_arguments(call: ast.Call) -> bool:
    is_starred = any(isinstance(it, ast.Starred) for it in call.args)
    return is_starred or any(it.arg is None for it in call.keywords)


def is_constant(node: ast.AST | None, value: object) -> bool:
    return isinstance(node, ast.Constant) and node.value is value
