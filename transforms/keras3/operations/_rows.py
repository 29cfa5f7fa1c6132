"""Rewrites a call by a row of the table of operations.

A row is the old parameters, with the defaults that matter, and what the call becomes: a name in
`keras.ops` that takes the same in the same order, or a template with `{parameter}` in it.
"""

import ast
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from tfcodemod.api import Call, Fix, Module, Part, use_support

from .._spelling import spelled
from .._tables import operations, signature

_HOLE = re.compile(r"\{(\w+)\}")
_NAME = re.compile(r"\b(ops|keras|keras_ops)((?:\.\w+)+)(?=\()")
_LINE_BREAK = re.compile(r",?((?:[ \t]*#.*)?\n[ \t]*)")
_PRIMARY = ast.Name | ast.Attribute | ast.Call | ast.Subscript
Given = dict[str, ast.expr]


class Row(NamedTuple):
    parameters: dict[str, str]  # each with its default, if that has to be written
    new: str

    @property
    def is_rename(self) -> bool:
        return "(" not in self.new and "{" not in self.new


@cache
def rows_of(name: str) -> list[Row]:
    """The first that takes a call's arguments is the one."""
    flat = _by_name().get(name, [])
    pairs = zip(flat[::2], flat[1::2], strict=True)
    return [Row(dict(it.partition("=")[::2] for it in old.split()), new) for old, new in pairs]


@cache
def _by_name() -> dict[str, list[str]]:
    homes = {"K": ["keras.backend"], "tf": ["tensorflow", "tensorflow.math"]}
    table: dict[str, list[str]] = {}
    for names, row in operations("functions").items():
        for root, _, rest in (name.partition(".") for name in names.split()):
            table |= {f"{home}.{rest}": row for home in homes[root]}
    for name in operations("elementwise").split():
        for home in (*homes["K"], *homes["tf"], "tensorflow.nn"):
            table.setdefault(f"{home}.{name}", ["x", name])
    return table


def bound(call: Call, row: Row) -> Given | None:
    """None where the row lacks an argument. `name=` only labelled a node of the graph."""
    if call.has_hidden_arguments or len(call.node.args) > len(row.parameters):
        return None
    given = dict(zip(row.parameters, call.node.args, strict=False))
    given |= {it.arg: it.value for it in call.node.keywords if it.arg and it.arg != "name"}
    holes = [it for it in _HOLE.findall(row.new) if not row.parameters[it]]
    return given if row.parameters.keys() >= given.keys() >= {*holes} else None


def rewritten(call: Call, row: Row, given: Given, module: Module) -> Fix:
    if row.is_rename:
        return Fix.of(_renamed(call, row, given, module))
    return by_template(call.node, row.new, {**row.parameters, **given}, module)


def _renamed(call: Call, row: Row, given: Given, module: Module) -> Iterator[Part]:
    name = f"keras.ops.{row.new}"
    taken = signature(name)
    assert taken, name
    new_names = dict(zip(row.parameters, taken.positional, strict=False))
    text, fix = spelled(module, name, call.node)
    yield from (module.replace(call.node.func, text), fix)
    for keyword in call.node.keywords:
        if keyword.arg == "name":
            yield module.remove_argument(call.node, keyword)
        elif keyword.arg and new_names[keyword.arg] != keyword.arg:
            yield module.rename_keyword(keyword, new_names[keyword.arg])
    lacking = [f"{new_names[p]}={it}" for p, it in row.parameters.items() if it and p not in given]
    if lacking:
        yield module.add_argument(call.node, ", ".join(lacking))


def by_template(
    node: ast.expr, template: str, holes: dict[str, str | ast.expr], module: Module
) -> Fix:
    """Where it can, it edits only the text around the holes, so that edits in them still apply."""
    parts: list[Part] = []

    def spell(found: re.Match[str]) -> str:
        if found[1] == "keras_ops":
            text, fix = use_support(module, found[0], node)
        else:
            text, fix = spelled(module, f"keras.{found[0]}".replace("keras.keras", "keras"), node)
        parts.append(fix)
        return text

    template = _NAME.sub(spell, template)
    template = _HOLE.sub(lambda it: v if isinstance(v := holes[it[1]], str) else it[0], template)
    pieces = _HOLE.split(template)
    texts, nodes = (
        pieces[::2],
        [it for name in pieces[1::2] if not isinstance(it := holes[name], str)],
    )
    spans = [module.tree.outer_span(it) for it in nodes]
    edges = [module.tree.start(node), *(at for span in spans for at in span), module.tree.end(node)]
    stay_whole = all(
        isinstance(it, _PRIMARY) or (before[-1:] in "( =[" and after[:1] in ",)]")
        for it, before, after in zip(nodes, texts, texts[1:], strict=False)
    )
    if edges == sorted(edges) and stay_whole and not any(map(_is_generator, nodes)):
        gaps = zip(edges[::2], edges[1::2], texts, strict=True)
        return Fix.of(parts, (_gap(start, end, text, module) for start, end, text in gaps))
    quoted = [module.text_of(it) for it in nodes]
    text = "".join(a + b for a, b in zip(texts, [*quoted, ""], strict=True))
    return Fix.of(parts, module.replace(node, text))


def _gap(start: int, end: int, text: str, module: Module) -> Part:
    written = module.text[start:end]
    if written.split() == text.split():
        return None
    if found := _LINE_BREAK.search(written):
        if text.endswith("("):
            text += found[1]
        elif text.startswith(", "):
            text = f",{found[1]}{text[2:]}"
        elif text.endswith(")"):
            text = f"{text[:-1]}{found[0] if text == ')' else found[1]})"
    return None if written == text else module.replace((start, end), text)


def _is_generator(node: ast.expr) -> bool:
    return isinstance(node, ast.GeneratorExp)
