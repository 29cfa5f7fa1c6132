"""Lowers fissix's tree to standard `ast` nodes.

Whatever the host cannot read is respelled as its nearest equivalent, and the host parses that. So
the nodes, their positions and the finer syntax errors are CPython's own.
"""

import ast
import re
from collections.abc import Iterator

from tfcodemod.syntax.concrete import Concrete, build_tree, start_of, symbol_of
from tfcodemod.syntax.fstrings import FStrings
from tfcodemod.syntax.host import Respelling
from tfcodemod.syntax.limits import MAX_DEPTH, TOO_DEEP
from tfcodemod.syntax.lines import Lines, error_at
from tfcodemod.syntax.lookahead import tokenize
from tfcodemod.syntax.python2.kinds import Change, Old, OldSyntax
from tfcodemod.syntax.python2.nodes import OLD_NODES
from tfcodemod.syntax.python2.tokens import old_tokens
from tfcodemod.syntax.too_new import TooNew
from tfcodemod.syntax.tree import Tree
from tfcodemod.syntax.walk import statements

# Flat in a concrete tree, and one level for each operator in `ast`.
_CHAINS = frozenset({"power", "term", "arith_expr", "shift_expr", "and_expr", "xor_expr", "expr"})
_NAME_OR_COMMENT = re.compile(r"#.*|(\w+)")


def lower(text: str, lines: Lines) -> Tree:
    tokenizer = tokenize(text)
    old = list(old_tokens(tokenizer))
    too_new = TooNew(lines)
    for symbol, node in _inner_nodes(build_tree(text, tokenizer.tokens), text):
        if symbol in OLD_NODES:
            old += OLD_NODES[symbol](node, text)
        too_new.hide(symbol, node)
    old.sort(key=lambda record: record.start)
    changes = _in_order([change for record in old for change in record.changes] + too_new.changes)
    strings = FStrings(text, lines, changes)
    respelling = _in_order([*changes, *strings.blanked(0, len(text))])
    root = Respelling(text, 0, len(text), respelling).parse(lines)
    strings.rebuild(root)
    too_new.restore(root, strings.expression)
    tree = Tree(text, root, lines, old)
    _add_print_keywords(tree, _of_kind(old, Old.PRINT))
    _bind_tuple_parameters(tree, _of_kind(old, Old.TUPLE_PARAMETER))
    return tree


def _in_order(changes: list[Change]) -> list[Change]:
    """At one offset, insertions come first, and then the change that covers the others."""
    return sorted(changes, key=lambda it: (it.start, it.start != it.end, -it.end))


def _of_kind(old: list[OldSyntax], kind: Old) -> dict[int, OldSyntax]:
    return {record.start: record for record in old if record.kind is kind}


def _inner_nodes(root: Concrete, text: str) -> Iterator[tuple[str, Concrete]]:
    """Refuses, before the host can crash on it, a tree that is far past the limit."""
    pending = [(root, 0)]
    while pending:
        node, depth = pending.pop()
        symbol = symbol_of(node)
        depth += len(node.children) // 2 if symbol in _CHAINS else 1
        if depth > 2 * MAX_DEPTH:
            raise error_at(text, start_of(node), TOO_DEEP)
        yield symbol, node
        pending += [(child, depth) for child in node.children if child.children]


def _add_print_keywords(tree: Tree, prints: dict[int, OldSyntax]) -> None:
    """`>>f` becomes `file=f`, and a final comma `end=" "`."""
    for statement in statements(tree.root) if prints else ():
        if isinstance(statement, ast.Expr) and (record := prints.get(tree.start(statement))):
            call, opening = statement.value, record.changes[0]
            assert isinstance(call, ast.Call)
            if tree.text[record.end - 1] == ",":
                space = tree.lines.place(ast.Constant(" "), record.end - 1, record.end)
                call.keywords.append(ast.copy_location(ast.keyword("end", space), space))
            if ">>" in tree.text[opening.start : opening.end]:
                file = call.args.pop(0)
                call.keywords.append(ast.copy_location(ast.keyword("file", file), file))


def _bind_tuple_parameters(tree: Tree, tuples: dict[int, OldSyntax]) -> None:
    """The tuple is one parameter. Its names are bound as keyword-only ones."""
    for node in ast.walk(tree.root) if tuples else ():
        for parameter in node.args if isinstance(node, ast.arguments) else ():
            assert isinstance(node, ast.arguments)
            start, end = tree.lines.span(parameter)
            if start in tuples and "," in tree.text[start:end]:
                for name in _NAME_OR_COMMENT.finditer(tree.text, start, end):
                    if name[1]:
                        node.kwonlyargs.append(tree.lines.place(ast.arg(name[1]), *name.span()))
                        node.kw_defaults.append(None)
