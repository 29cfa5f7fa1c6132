"""Syntax that is newer than the host: hidden from its parser, then put back into the tree."""

import ast
import sys
from collections.abc import Callable, Iterator
from typing import Any

from tfcodemod.syntax import new_nodes
from tfcodemod.syntax.concrete import Concrete, end_of, start_of, symbol_of, word_of
from tfcodemod.syntax.lines import Lines
from tfcodemod.syntax.new_nodes import add_field, recast
from tfcodemod.syntax.python2.kinds import Change, insertion

ParseExpression = Callable[[int, int], ast.expr]
_PARAMETER_KINDS = {"*": new_nodes.TypeVarTuple, "**": new_nodes.ParamSpec}


class TooNew:
    def __init__(self, lines: Lines) -> None:
        self.changes: list[Change] = []
        self._lines = lines
        # Each goes by the offset at which the node to be put right starts.
        self._stars: set[int] = set()
        self._aliases: dict[int, int] = {}
        self._parameters: dict[int, Concrete] = {}

    def hide(self, symbol: str, node: Concrete) -> None:
        self.changes += self._changes_for(symbol, node, sys.version_info[:2])

    def _changes_for(self, symbol: str, node: Concrete, host: tuple[int, int]) -> Iterator[Change]:
        if symbol == "z_type_params" and host < (3, 13):
            owner = node.parent
            is_async = symbol_of(owner.parent) in ("async_stmt", "async_funcdef")
            self._parameters[start_of(owner.parent if is_async else owner)] = node
            yield Change(start_of(node), end_of(node), "")
        elif symbol == "z_type_alias" and host < (3, 12):
            self._aliases[start_of(node.children[1])] = start_of(node)
            yield Change(start_of(node), start_of(node.children[1]), "")
        elif symbol == "star_expr" and host < (3, 11):
            if (place := symbol_of(node.parent)) in ("trailer", "subscriptlist", "tname"):
                self._stars.add(start_of(node))
                yield Change(start_of(node), start_of(node) + 1, "~(")
                yield insertion(end_of(node), ")," if place == "trailer" else ")")
        elif symbol == "except_clause":
            caught = node.children[1:]
            if word_of(caught[0]) == "*":
                star, *caught = caught
                if host < (3, 11):
                    self._stars.add(start_of(node))
                    yield Change(start_of(star), end_of(star), " ")
            if len(caught) > 1 and word_of(caught[1]) == ",":  # `handlers.py` says what it means.
                yield insertion(start_of(caught[0]), "(")
                yield insertion(end_of(node), ")")

    def restore(self, root: ast.Module, expression: ParseExpression) -> None:
        node: Any
        for node in ast.walk(root) if self._stars or self._aliases or self._parameters else ():
            if not isinstance(node, ast.stmt | ast.UnaryOp):
                continue
            start, end = self._lines.span(node)
            if isinstance(node, ast.UnaryOp) and start in self._stars:
                recast(node, ast.Starred, value=node.operand, ctx=ast.Load())
            elif isinstance(node, ast.Try):
                if any(self._lines.span(handler)[0] in self._stars for handler in node.handlers):
                    recast(node, new_nodes.TryStar)
            elif isinstance(node, ast.Assign) and start in self._aliases:
                recast(node, new_nodes.TypeAlias, name=node.targets[0], type_params=[])
                self._lines.place(node, start := self._aliases[start], end)
            if start in self._parameters:
                written = self._parameters[start].children[1:-1:2]
                add_field(node, "type_params", [self._parameter(p, expression) for p in written])

    def _parameter(self, written: Concrete, expression: ParseExpression) -> ast.AST:
        parts = list(written.children or [written])
        kind = _PARAMETER_KINDS.get(word_of(parts[0]), new_nodes.TypeVar)
        name, *rest = parts if kind is new_nodes.TypeVar else parts[1:]
        parameter: ast.AST = kind(name=word_of(name))
        if kind is new_nodes.TypeVar:
            is_bound = rest and word_of(rest[0]) == ":"
            bound = expression(start_of(rest[1]), end_of(rest[1])) if is_bound else None
            add_field(parameter, "bound", bound)
        if rest and symbol_of(rest[-1]) == "z_type_default":
            value = rest[-1].children[1]
            value = value.children[1] if symbol_of(value) == "star_expr" else value
            add_field(parameter, "default_value", expression(start_of(value), end_of(value)))
        return self._lines.place(parameter, start_of(written), end_of(written))
