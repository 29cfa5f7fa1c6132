"""Edits to a call's arguments by their names, and to what is called."""

import ast
import re
from collections.abc import Iterator, Sequence

from tfcodemod.analysis.flow.scopes import alias_name
from tfcodemod.api import Call, Edit, Fix, Module, Part, Reference, use_support

from .._spelling import to_helper

_LINE_BREAK = re.compile(r"\n[ \t]+")


class Arguments:
    """`old` names the positions that the call was written for."""

    def __init__(self, call: Call, module: Module, old: str) -> None:
        self._call, self._module = call, module
        self._positions = old.split()
        self._given: dict[str, ast.expr | ast.keyword] = {}
        for name, node in zip(self._positions, call.node.args, strict=False):
            if isinstance(node, ast.Starred):
                break
            self._given[name] = node
        self._given |= {keyword.arg: keyword for keyword in call.node.keywords if keyword.arg}
        self._leaving: list[ast.AST] = []
        self._renamed: dict[str, str] = {}
        self._added: list[str] = []

    def __contains__(self, name: str) -> bool:
        return self.get(name) is not None

    def get(self, name: str) -> ast.expr | None:
        """None also where it is given as None."""
        given = self._given.get(name)
        value = given.value if isinstance(given, ast.keyword) else given
        return None if isinstance(value, ast.Constant) and value.value is None else value

    def literal(self, name: str, default: object = None) -> object:
        """`...` where it is computed."""
        if (value := self.get(name)) is None:
            return default
        found = self._module.literal_of(value)
        return ... if found is None else found

    def drop(self, *names: str) -> None:
        self._leaving += [self._given.pop(name) for name in names if name in self._given]

    def take(self, name: str) -> str:
        """Drops it, and gives its text."""
        value = self.get(name)
        self.drop(name)
        return self._module.text_of(value) if value else ""

    def rename(self, name: str, new: str) -> None:
        if name in self._given:
            self._renamed[name] = new

    def add(self, text: str) -> None:
        self._added.append(text)

    def fix(self, new: str) -> Fix:
        """`new` names the positions of today. An argument that is not in its own gets its name."""
        return Fix.of(self._names(new.split()), self._list())

    def _names(self, positions: Sequence[str]) -> Iterator[Part]:
        module, place = self._module, 0
        for old, node in self._given.items():
            name = self._renamed.get(old, old)
            if isinstance(node, ast.keyword):
                yield module.rename_keyword(node, name) if name != old else None
            elif positions[place : place + 1] == [name]:
                place += 1
            else:
                place = len(positions)
                start, end = module.tree.outer_span(node)
                named = module.wrap((start, end), f"{name}=", "").edits
                yield [edit._replace(rank=0) for edit in named]  # outside of what wraps the value

    def _list(self) -> Part:
        module, node = self._module, self._call.node
        every: list[ast.AST] = sorted([*node.args, *node.keywords], key=module.tree.start)
        added = ", ".join(self._added)
        if every and len(self._leaving) == len(every):
            return module.replace((module.tree.start(every[0]), module.tree.end(node) - 1), added)
        removals = module.remove_items(every, self._leaving) if self._leaving else None
        staying = [it for it in every if it not in self._leaving]
        if added and staying:
            return removals, [module.append_item(every, staying[-1], it) for it in self._added]
        return removals, module.add_argument(node, added) if added else None


def as_function(call: Call, member: str, module: Module, has_arguments: bool = True) -> Fix:
    """Turns `model.method(...)` into a helper's call, with `model` first."""
    name, fix = use_support(module, member, call.node)
    start, end = module.tree.outer_span(call.receiver)
    opening = module.text.index("(", module.tree.end(call.attribute)) + 1
    has_arguments &= bool(call.node.args or call.node.keywords)
    separator = ("," if module.text[opening].isspace() else ", ") if has_arguments else ""
    gap = _LINE_BREAK.match(module.text, opening) if has_arguments else None
    return Fix.of(
        module.wrap((start, module.tree.end(call.node)), f"{name}({gap[0] if gap else ''}", ""),
        module.replace((end, opening), separator),
        fix,
    )


def passed_to(node: ast.expr, member: str, module: Module, *further: str) -> Fix:
    """Makes a value the first argument of a helper."""
    name, fix = use_support(module, member, node)
    rest = "".join(f", {text}" for text in further if text)
    return Fix.of(module.wrap(node, f"{name}(", f"{rest})"), fix)


def swapped(reference: Reference, member: str, module: Module, for_all: bool = True) -> Fix:
    """Makes a mention stand for a helper; by way of its import, if the helper suits all uses."""
    node = reference.node
    if for_all and isinstance(node, ast.Name) and not _is_lent(node.id, module):
        aliases = (alias for statement, _ in module.flow.imports for alias in statement.names)
        imports = [module.reference(alias) for alias in aliases if alias_name(alias) == node.id]
        if imports and all(imports):
            return Fix.of(to_helper(module, it, member) for it in imports if it)
    text, fix = use_support(module, member, node)
    return Fix.of(module.replace(node, text), fix)


def _is_lent(name: str, module: Module) -> bool:
    return module.project.modules.is_borrowed(module.path, name)


def with_parameter(function: ast.FunctionDef, text: str, module: Module) -> Edit:
    """As the last before `**kwargs`, and after any default that another step adds there."""
    given = function.args
    named = (*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs)
    defaults = filter(None, (*given.defaults, *given.kw_defaults))
    ends = [module.tree.end(it) for it in named if it]
    ends += (module.tree.outer_span(it)[1] for it in defaults)
    return module.insert(max(ends), f", {text}")._replace(rank=1)


def lines_at_start(function: ast.FunctionDef, module: Module, *lines: str) -> Edit:
    body = function.body[ast.get_docstring(function) is not None :] or function.body
    return module.lines_before(body[0], *lines)


def heading(node: ast.ClassDef | ast.FunctionDef, module: Module) -> tuple[int, int]:
    """The span of its name."""
    keyword = "class" if isinstance(node, ast.ClassDef) else "def"
    start = module.text.index(keyword, module.tree.lines.start(node.lineno)) + len(keyword)
    start = module.text.index(node.name, start)
    return start, start + len(node.name)
