import ast
from collections.abc import Iterator

from tfcodemod.api import Finding, Module, Part, rule

from .._age import builtin_name, is_python2, is_python3, may_be_python2

_NEW_NAMES = {
    "__div__": "__truediv__",
    "__idiv__": "__itruediv__",
    "__nonzero__": "__bool__",
    "__rdiv__": "__rtruediv__",
    "__unicode__": "__str__",
    "next": "__next__",
}
# What Python 3 ignores, the method that it looks for instead, and what to do.
_IGNORED = {
    "__cmp__": ("__lt__", "Define `__eq__` and `__lt__`, and add `@functools.total_ordering`"),
    "__getslice__": ("__getitem__", "Take slices in `__getitem__`"),
    "__setslice__": ("__setitem__", "Take slices in `__setitem__`"),
}


@rule("python2-classes", nodes={ast.ClassDef})
def keep_special_methods(node: ast.ClassDef, module: Module) -> Iterator[Finding]:
    """Special names that Python 3 ignores in a class also get their new names.

    That is `next`, `__nonzero__`, `__div__`, `__unicode__` and `__metaclass__`. A class with
    `__eq__` stays hashable. `__cmp__` and the slice methods are reported.
    """
    if is_python3(module):
        return
    members = module.flow.scopes[node].local_names
    for statement in node.body:
        match statement:
            case ast.FunctionDef(name) if name in _NEW_NAMES and _NEW_NAMES[name] not in members:
                if _is_special(statement, members, module):
                    fix = module.lines_after(statement, "", f"{_NEW_NAMES[name]} = {name}")
                    yield module.safe(_header(statement, module), _ignored(name), fix)
            case ast.FunctionDef(name) if name in _IGNORED and _IGNORED[name][0] not in members:
                message = f"{_ignored(name)}. {_IGNORED[name][1]}"
                yield module.manual(_header(statement, module), message)
            case ast.FunctionDef("__eq__") if _was_hashed_by_identity(node, members, module):
                fix = module.lines_after(statement, "", "__hash__ = object.__hash__")
                message = "in Python 3, `__eq__` alone makes a class unhashable"
                yield module.safe(_header(statement, module), message, fix)
            case ast.Assign([ast.Name("__metaclass__")]) if is_python2(module):
                if _is_outer(statement.value, members):
                    fix_parts = _as_keyword(node, statement, module)
                    yield module.safe(statement, _ignored("__metaclass__"), fix_parts)
                else:
                    advice = "Define it before the class, and pass it as `metaclass=`"
                    yield module.manual(statement, f"{_ignored('__metaclass__')}. {advice}")


def _ignored(name: str) -> str:
    return f"Python 3 does not look for `{name}`"


def _header(function: ast.FunctionDef, module: Module) -> tuple[int, int]:
    start = module.tree.start(function)
    return start, module.text.index("(", start)


def _is_special(function: ast.FunctionDef, members: set[str], module: Module) -> bool:
    if function.name != "next":
        return may_be_python2(module)
    needs_no_argument = len(function.args.args) - len(function.args.defaults) == 1
    return needs_no_argument and (
        is_python2(module) or (may_be_python2(module) and "__iter__" in members)
    )


def _was_hashed_by_identity(node: ast.ClassDef, members: set[str], module: Module) -> bool:
    bases = [builtin_name(base, module) for base in node.bases]
    return is_python2(module) and bases == ["object"] and "__hash__" not in members


def _is_outer(value: ast.expr, members: set[str]) -> bool:
    return not any(getattr(part, "id", "") in members for part in ast.walk(value))


def _as_keyword(node: ast.ClassDef, statement: ast.Assign, module: Module) -> Iterator[Part]:
    keyword = f"metaclass={module.text_of(statement.value)}"
    if node.bases:
        yield module.insert(module.tree.outer_span(node.bases[-1])[1], f", {keyword}")
    else:
        start = module.text.index(node.name, module.tree.start(node) + len("class")) + len(
            node.name
        )
        yield module.replace((start, module.text.index(":", start)), f"({keyword})")
    start, end = module.span(statement)
    following = [module.tree.start(it) for it in node.body if isinstance(it, ast.Assign)][1:2]
    if statement is node.body[0] and following and module.text[end : following[0]].isspace():
        yield module.replace((start, following[0]), "")  # It needs no `pass` in its place.
    else:
        yield module.remove_statement(statement)
