"""What the rest of the project needs to know of a module without reading its terms."""

import ast
import re
import sys
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from tfcodemod.analysis.flow.blocks import is_main_guard
from tfcodemod.analysis.flow.python2_names import python2_names_in
from tfcodemod.analysis.flow.statements import ModuleFlow, imported_name
from tfcodemod.analysis.flow.supplied import supplied_by
from tfcodemod.analysis.flow.terms import UNBOUND
from tfcodemod.names.dotted import SUPPORT_PACKAGE, last_part
from tfcodemod.source.text import Source
from tfcodemod.syntax.walk import future_imports

_SHEBANG = re.compile(r"#!.*\bpython([23])")
_CONVERTED = "# tfcodemod: converted"
_NEW_SYNTAX = {"NamedExpr": 8, "Match": 10, "TryStar": 11, "TypeAlias": 12}
_BUILDS_GRAPH = {"placeholder", "sparse_placeholder", "constant", "Variable", "get_variable"}


class Outline(NamedTuple):
    """Plain data. Dotted names are as the module has them; see `terms`."""

    imports: list[str]
    stars: list[str]
    globals: dict[str, str | None]  # with the dotted name, where that is all it is
    # Evidence. What stands under a guard is left out.
    plain_imports: list[str]
    names: list[str]
    keywords: dict[str, list[str]]  # by dotted name of the function, or by `.method`
    marks: list[str]
    outside_with: list[str]  # what builds a graph outside any `with` block
    eager_switches: dict[str, bool]  # calls that always run, and whether on import
    supplied: list[str]
    # For finding callers, subclasses and methods.
    calls: list[str]
    bases: list[str]
    members: list[str]
    words: str  # the parts of all its dotted names, each between dots
    is_script: bool
    acts: bool  # on import, it does more than define things
    futures: list[str]
    has_python2_syntax: bool
    has_python3_syntax: bool
    python2_names: list[str]
    least_python: int  # the minor release of Python 3, where its syntax needs one past 3.7
    shebang: int  # the major release of Python that its `#!` line names, if any
    kernel: list[int]  # the release that a notebook records, or zeros
    is_converted: bool

    def interned(self) -> "Outline":
        """With one copy of each name for all outlines, which every process holds."""
        return Outline._make(map(_interned, self))


def _interned(data: Any) -> Any:
    if isinstance(data, list):
        return list(map(_interned, data))
    if isinstance(data, dict):
        return {sys.intern(name): _interned(value) for name, value in data.items()}
    return sys.intern(data) if isinstance(data, str) else data


def outline_of(module: ModuleFlow, source: Source, marks: Mapping[int, list[str]]) -> Outline:
    tree, flow = module.tree, module.flow
    is_script = not source.path.endswith(".py") or source.text.startswith("#!")
    shebang = _SHEBANG.match(source.text)
    imports = [
        (imported_name(statement, alias), statement in module.guarded)
        for statement, _ in module.imports
        for alias in statement.names
    ]
    plain_imports = {name.removesuffix(".*") for name, is_guarded in imports if not is_guarded}
    used = {_dotted(module, node) for node in module.references if node not in module.guarded}
    # Our own modules have to hold these names, whatever the guard decides.
    guarded = (_dotted(module, node) for node in module.references if node in module.guarded)
    used.update(name for name in guarded if SUPPORT_PACKAGE in name)
    return Outline(
        imports=sorted({name.removesuffix(".*") or "." for name, _ in imports}),
        stars=[name.removesuffix(".*") or "." for name, _ in imports if name.endswith("*")],
        globals={name: module.dotted(term) for name, term in flow["globals"].items()},
        plain_imports=sorted(plain_imports - {""}),
        names=sorted((used | plain_imports) - {""}),
        keywords=_keywords(module),
        marks=sorted({mark for found in marks.values() for mark in found}),
        outside_with=sorted(set(_outside_with(module))),
        eager_switches=dict(_eager_switches(module)),
        supplied=supplied_by(module),
        calls=sorted(flow["calls"]),
        bases=sorted(flow["derived"]),
        members=sorted({name for class_ in flow["classes"] for name in class_["members"]}),
        words=_words(module),
        is_script=is_script or any(map(is_main_guard, tree.root.body)),
        acts=any(map(_acts, tree.root.body)),
        futures=sorted(future_imports(tree.root)),
        has_python2_syntax=bool(tree.python2_syntax),
        has_python3_syntax=tree.python3_only,
        python2_names=python2_names_in(module),
        least_python=_least_python(module) if tree.python3_only else 0,
        shebang=int(shebang[1]) if shebang else 0,
        kernel=list(source.kernel or (0, 0)),
        is_converted=_CONVERTED in source.text
        and any(comment.text.startswith(_CONVERTED) for comment in tree.comments()),
    )


def converted_mark(conversion: str) -> str:
    return f"{_CONVERTED} ({conversion})"


def _acts(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Expr | ast.Assign):
        return not isinstance(statement.value, ast.Constant | ast.Name | ast.Attribute)
    return not isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef)


def _least_python(module: ModuleFlow) -> int:
    return max(_NEW_SYNTAX.get(class_.__name__, 0) for class_ in module.tree.by_class)


def _dotted(module: ModuleFlow, node: ast.AST) -> str:
    return module.dotted(module.term_of[node]) or ""


def _words(module: ModuleFlow) -> str:
    names = (term[1].lstrip(UNBOUND) for term in module.terms if term[0] == "name")
    return f".{'.'.join(sorted({part for name in names for part in name.split('.')}))}."


def _keywords(module: ModuleFlow) -> dict[str, list[str]]:
    keywords: dict[str, set[str]] = {}
    for call in module.calls:
        name = _dotted(module, call.func)
        if not name and isinstance(call.func, ast.Attribute):
            name = f".{call.func.attr}"
        elif not call.keywords:
            continue
        if name and call not in module.guarded:
            given = (keyword.arg for keyword in call.keywords if keyword.arg)
            keywords.setdefault(name, set()).update(given)
    return {name: sorted(given) for name, given in keywords.items()}


def _outside_with(module: ModuleFlow) -> Iterator[str]:
    candidates = () if _BUILDS_GRAPH.isdisjoint(module.flow["calls"]) else module.calls
    calls = [call for call in candidates if last_part(_dotted(module, call.func)) in _BUILDS_GRAPH]
    inside: set[int] = set()
    for statement in module.tree.by_class.get(ast.With, ()) if calls else ():
        if statement.lineno not in inside:
            inside.update(range(statement.lineno, (statement.end_lineno or 0) + 1))
    return (_dotted(module, call.func) for call in calls if call.lineno not in inside)


def eager_switch_statements(module: ModuleFlow) -> Iterator[tuple[ast.Expr, bool]]:
    """Calls of `enable_eager_execution` under no condition, and whether each runs on import."""
    if "enable_eager_execution" not in module.flow["calls"]:
        return
    for top in module.tree.root.body:
        is_block = is_main_guard(top) or isinstance(top, ast.FunctionDef | ast.Try)
        for statement in getattr(top, "body", []) if is_block else [top]:
            match statement:
                case ast.Expr(ast.Call(callee)):
                    if last_part(_dotted(module, callee)) == "enable_eager_execution":
                        yield statement, statement is top or isinstance(top, ast.Try)


def _eager_switches(module: ModuleFlow) -> Iterator[tuple[str, bool]]:
    for statement, is_on_import in eager_switch_statements(module):
        assert isinstance(statement.value, ast.Call)
        yield _dotted(module, statement.value.func), is_on_import
