"""Which statements define each name that a statement reads, and the reverse.

The module's flow is followed a second time, with a term of its own for each binding. What a name
holds where it is read is then a union of the bindings that reach it.
"""

import ast
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from tfcodemod.analysis.flow.expressions import Comprehension
from tfcodemod.analysis.flow.scopes import Changes, FunctionNode, Scope
from tfcodemod.analysis.flow.statements import Loop, ModuleFlow
from tfcodemod.syntax.tree import Tree

Placed = TypeVar("Placed", bound=ast.stmt | ast.expr)


class Definitions:
    """An answer may hold a statement too many, and never one too few.

    A parameter is defined by its `def`, and a handler's name by its `try`. The variables of lambdas
    and comprehensions have no statement. A name that is read from an inner function has every
    definition of its scope. Changing an object, as `rows.append(row)` does, defines nothing.
    """

    def __init__(self, tree: Tree) -> None:
        self._flow = flow = _Bindings(tree)
        self._merged_into: dict[int, list[int]] = {}
        for number, term in enumerate(flow.terms):
            for member in term[1] if term[0] == "union" else ():
                self._merged_into.setdefault(member, []).append(number)
        self._reads_of_term: dict[int, list[ast.Name]] = {}
        self._reads_in: dict[ast.stmt, list[ast.Name]] = {}
        for read, statement in flow.reads.items():
            self._reads_of_term.setdefault(flow.term_of[read], []).append(read)
            self._reads_in.setdefault(statement, []).append(read)
        self._bound_by: dict[ast.stmt, list[int]] = {}
        for number, (statement, _) in flow.definitions.items():
            self._bound_by.setdefault(statement, []).append(number)

    def defining(self, read: ast.Name) -> list[ast.stmt]:
        """The statements whose value `read` can see, in the order of the text."""
        terms, definitions = self._flow.terms, self._flow.definitions
        start = [self._flow.term_of[read]] if read in self._flow.reads else []
        reached = _reached(start, lambda at: terms[at][1] if terms[at][0] == "union" else ())
        return _in_order({definitions[term][0] for term in reached if term in definitions})

    def reading(self, statement: ast.stmt, name: str | None = None) -> list[ast.Name]:
        """Where what a statement binds, or only its `name`, can be read."""
        bound = self._bound_by.get(statement, ())
        start = [term for term in bound if name in (None, self._flow.definitions[term][1])]
        reached = _reached(start, lambda at: self._merged_into.get(at, ()))
        return _in_order(read for term in reached for read in self._reads_of_term.get(term, ()))

    def needs(self, statement: ast.stmt) -> dict[str, list[ast.stmt]]:
        """For each name that a statement reads outside its blocks, those that define it."""
        found: dict[str, set[ast.stmt]] = {}
        for read in self._reads_in.get(statement, ()):
            found.setdefault(read.id, set()).update(self.defining(read))
        return {name: _in_order(statements) for name, statements in found.items() if statements}

    def users(self, statement: ast.stmt) -> list[ast.stmt]:
        """The statements that can read what this one binds."""
        return _in_order({self._flow.reads[read] for read in self.reading(statement)})


def _reached(start: list[int], onward: Callable[[int], Iterable[int]]) -> list[int]:
    found, seen = list(start), set(start)
    for term in found:
        for other in onward(term):
            if other not in seen:
                seen.add(other)
                found.append(other)
    return found


def _in_order(nodes: Iterable[Placed]) -> list[Placed]:
    return sorted(nodes, key=lambda node: (node.lineno, node.col_offset))


class _Bindings(ModuleFlow):
    def __init__(self, tree: Tree) -> None:
        self.definitions: dict[int, tuple[ast.stmt, str]] = {}
        self.reads: dict[ast.Name, ast.stmt] = {}
        self._statement: ast.stmt | None = None
        self._around: dict[FunctionNode, ast.stmt | None] = {}
        self._own_variables: set[ast.AST] = set()
        self._is_own_variable = False
        self._bound: list[tuple[Scope, str, int]] = []
        super().__init__(tree)

    def bind(self, name: str, term: int) -> None:
        term = self.add("unknown")
        if self._statement and not self._is_own_variable:
            self.definitions[term] = self._statement, name
            self._bound.append((self.scope, name, term))
        super().bind(name, term)

    def assign(self, target: ast.expr, term: int) -> None:
        self._is_own_variable = target in self._own_variables
        super().assign(target, term)
        self._is_own_variable = False

    def _put_in(self, container: ast.expr, element: int, kind: str) -> None:
        pass

    def _visit_part(self, node: ast.expr) -> int:
        if isinstance(node, ast.Name) and self._statement:
            self.reads[node] = self._statement
        elif isinstance(node, Comprehension):
            self._own_variables.update(n for part in node.generators for n in ast.walk(part.target))
        elif isinstance(node, ast.Lambda):
            self._around[node] = self._statement
        elif isinstance(node, ast.NamedExpr):
            return self._may_bind(node)
        return super()._visit_part(node)

    def _may_bind(self, node: ast.NamedExpr) -> int:
        """`a and (b := c)` can leave `b` as it was."""
        name = node.target.id
        before = self.scope.current.get(name)
        term = super()._visit_part(node)
        if before is not None and name in self.scope.current:
            self.scope.hold(name, self.union([before, self.scope.current[name]]))
        return term

    def _run(self, body: Sequence[ast.stmt]) -> None:
        outer, self._is_own_variable = self._statement, False
        for self._statement in body:
            super()._run([self._statement])
        self._statement = outer

    def _enter_arm(self, arm: ast.If) -> None:
        self._statement = arm
        super()._enter_arm(arm)

    def _run_function(self, node: FunctionNode, number: int, parent: Scope) -> None:
        self._is_own_variable = isinstance(node, ast.Lambda)
        self._statement = self._around[node] if isinstance(node, ast.Lambda) else node
        super()._run_function(node, number, parent)

    def _changed_in(self, loop: Loop) -> Iterator[str]:
        yield from super()._changed_in(loop)
        for node in ast.walk(loop) if ":=" in self.tree.text else ():
            if isinstance(node, ast.NamedExpr):
                self.scope.local_names.add(node.target.id)
                yield node.target.id

    def _attempt(self, body: list[ast.stmt]) -> tuple[Changes, Changes]:
        first = len(self._bound)
        finished, _ = super()._attempt(body)
        return finished, self._any_since(first)

    def _any_since(self, first: int) -> Changes:
        terms: dict[str, list[int]] = {}
        for scope, name, term in self._bound[first:]:
            if scope is self.scope:
                terms.setdefault(name, []).append(term)
        return {name: self.union(members) for name, members in terms.items()}

    def _try(self, node: ast.Try) -> None:
        """`finally` is also reached from the middle of a block, and on the way out of a loop."""
        if not node.finalbody:
            super()._try(node)
            return
        first, had_left = len(self._bound), self._has_left
        completed = self.scope.try_out(lambda: self._handle(node))
        has_left, self._has_left = self._has_left, had_left
        self._merge([completed, self._any_since(first), {}])
        self._run(node.finalbody)
        has_left |= self._has_left
        self._leave_pass(node)
        self._has_left = has_left
