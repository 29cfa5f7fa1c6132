"""Finds the old syntax that shows in the shape of a concrete tree."""

import re
from collections.abc import Callable, Iterator

from tfcodemod.syntax.concrete import Concrete, end_of, start_of, symbol_of, word_of
from tfcodemod.syntax.python2.kinds import Change, Old, OldSyntax, insertion, replaced

_CLASS_NAME = re.compile(r"\b([A-Z]\w*|error)$")


def _record(kind: Old, node: Concrete, *changes: Change) -> OldSyntax:
    return OldSyntax(kind, start_of(node), end_of(node), changes)


def _between(left: Concrete, right: Concrete, text: str) -> Change:
    return Change(end_of(left), start_of(right), text)


def _parenthesised(node: Concrete) -> tuple[Change, Change]:
    return insertion(start_of(node), "("), insertion(end_of(node), ")")


def _print(node: Concrete, text: str) -> Iterator[OldSyntax]:
    keyword, first, *rest = node.children
    opening = _between(keyword, rest[0] if word_of(first) == ">>" else first, "(")
    yield _record(Old.PRINT, node, opening, insertion(end_of(node), ")"))


def _exec(node: Concrete, text: str) -> Iterator[OldSyntax]:
    keyword, code, *scopes = node.children
    comma = [_between(code, scopes[1], ", ")] if scopes else []
    yield _record(
        Old.EXEC, node, _between(keyword, code, "("), *comma, insertion(end_of(node), ")")
    )


def _backticks(node: Concrete, text: str) -> Iterator[OldSyntax]:
    if word_of(node.children[0]) == "`":
        start, end = start_of(node), end_of(node)
        opening, closing = ("repr(", ")")
        if symbol_of(node.children[1]) == "testlist1":
            opening, closing = ("repr((", "))")
        if text[start - 1 : start].isalpha():
            opening = " " + opening
        changes = Change(start, start + 1, opening), Change(end - 1, end, closing)
        yield _record(Old.BACKTICKS, node, *changes)


def _except(node: Concrete, text: str) -> Iterator[OldSyntax]:
    """`handlers.py` finds the forms with a comma."""
    *_, separator, target = node.children
    if word_of(separator) == "as" and target.children:
        yield replaced(Old.EXCEPT_TARGET, start_of(target), end_of(target), " _")


def _raise(node: Concrete, text: str) -> Iterator[OldSyntax]:
    if len(node.children) < 4 or word_of(node.children[2]) != ",":
        return
    kind, value, *traceback = node.children[1::2]
    changes = [] if symbol_of(kind) in ("", "atom", "power") else [*_parenthesised(kind)]
    closing = ""
    if word_of(value) == "None":
        changes.append(Change(end_of(kind), end_of(value), ""))
    elif traceback and _is_raised_again(kind, value, text):
        changes = [Change(start_of(kind), start_of(value), "")]
    elif symbol_of(value) == "atom" and word_of(value.children[0]) == "(":
        changes.append(_between(kind, value, ""))  # A tuple holds the arguments.
    else:
        changes.append(_between(kind, value, "("))
        closing = ")"
    if traceback:
        changes.append(_between(value, traceback[0], closing + ".with_traceback("))
        closing = ")"
    yield _record(Old.RAISE_COMMA, node, *changes, insertion(end_of(node), closing))


def _is_raised_again(kind: Concrete, value: Concrete, text: str) -> bool:
    """As in `raise kind, error, traceback`, where the value is the exception itself."""
    is_primary = symbol_of(value) in ("", "power") and text[start_of(value)].isidentifier()
    return is_primary and not _CLASS_NAME.search(text, start_of(kind), end_of(kind))


def _tuple_parameter(node: Concrete, text: str) -> Iterator[OldSyntax]:
    if symbol_of(node.parent) in ("tfplist", "vfplist", "tfpdef", "vfpdef"):
        return
    names = [leaf.value for leaf in node.leaves() if leaf.value.isidentifier()]
    name = "_".join(names) + "_" * any(leaf.value == "," for leaf in node.leaves())
    yield replaced(Old.TUPLE_PARAMETER, start_of(node), end_of(node), " " + name)


def _bare_tuple(node: Concrete, text: str) -> Iterator[OldSyntax]:
    owner = node.parent
    while symbol_of(owner) in ("comp_for", "comp_if"):
        owner = owner.parent
    if symbol_of(owner) == "listmaker" and len(node.children) > 2:
        yield _record(Old.BARE_OPERAND, node, *_parenthesised(node))
    elif symbol_of(owner) == "argument" and len(node.children) == 2:
        yield replaced(Old.GENERATOR_COMMA, end_of(node) - 1, end_of(node), "")


def _bare_lambda(node: Concrete, text: str) -> Iterator[OldSyntax]:
    if symbol_of(node.parent) in ("comp_for", "comp_if"):
        yield _record(Old.BARE_OPERAND, node, *_parenthesised(node))


OLD_NODES: dict[str, Callable[[Concrete, str], Iterator[OldSyntax]]] = {
    "print_stmt": _print,
    "exec_stmt": _exec,
    "atom": _backticks,
    "except_clause": _except,
    "raise_stmt": _raise,
    "tfpdef": _tuple_parameter,
    "vfpdef": _tuple_parameter,
    "testlist_safe": _bare_tuple,
    "old_lambdef": _bare_lambda,
}
