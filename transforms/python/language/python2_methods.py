import ast
from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Kind, Module, Part, rule

from .._age import builtin_name, has_fallback, is_python2, is_python3, may_be_python2
from .._sequence_uses import only_iterates
from .._spelling import as_function_call, call_builtin, spell_builtin
from .._uses import is_defined_in_project

_VIEWS = {old + view: view for old in ("iter", "view") for view in ("items", "keys", "values")}
_OF_FUNCTIONS = {
    **{
        f"func_{name}": f"__{name}__"
        for name in "closure code defaults dict doc globals name".split()
    },
    "im_class": "__self__.__class__",
    "im_func": "__func__",
    "im_self": "__self__",
}
_OWN = {Kind.NAME, Kind.MODULE, Kind.CLASS}
_ITERATORS = (Kind.GENERATOR, Kind.FILE)
_TAKES_ANY_EXPRESSION = (ast.stmt, ast.BoolOp, ast.IfExp, ast.Call, ast.keyword, ast.comprehension)
_BINDS_LOOSELY = (ast.BoolOp, ast.Compare, ast.IfExp, ast.Lambda, ast.UnaryOp)


@rule("python2-methods", methods=_VIEWS)
def replace_old_method(call: Call, module: Module) -> Iterator[Finding]:
    """Methods and attributes that only Python 2's own types had get their equals.

    That is `iteritems` and its kin, `has_key`, `next`, sorting by a comparison function,
    `func_name` and its kin, and an exception's `message` and items. The project's own are kept.
    """
    if not call.node.args and _is_on_dict(call, module):
        is_read_through = call.method.startswith("view") or only_iterates(call.node, module)
        fix = None if is_read_through else call_builtin(module, "iter", call.node)
        rename = module.rename_attribute(call.attribute, _VIEWS[call.method])
        yield module.safe(call.node, f"`{call.method}` is gone", rename, fix)


@replace_old_method.also(methods={"has_key"})
def look_up_with_in(call: Call, module: Module) -> Iterator[Finding]:
    key = call.argument(0)
    if not key or len(call.node.args) > 1 or not _is_on_dict(call, module):
        return
    replaced: ast.expr = call.node
    if isinstance(user := module.parent(call.node), ast.UnaryOp) and isinstance(user.op, ast.Not):
        replaced = user
    left, right = (module.text_of(module.tree.outer_span(side)) for side in (key, call.receiver))
    left = f"({left})" if isinstance(key, _BINDS_LOOSELY) or "\n" in left else left
    text = f"{left} {'in' if replaced is call.node else 'not in'} {right}"
    needs_brackets = not isinstance(module.parent(replaced), _TAKES_ANY_EXPRESSION)
    if "#" in module.text_of(replaced):
        fix = module.rename_attribute(call.attribute, "__contains__")  # That keeps the comment.
    else:
        fix = module.replace(replaced, f"({text})" if needs_brackets else text)
    yield module.safe(call.node, "`has_key` is gone", fix)


@replace_old_method.also(methods={"next"})
def call_next(call: Call, module: Module) -> Iterator[Finding]:
    if call.node.args or call.node.keywords or has_fallback(call.node, module):
        return
    if module.kind_of(call.receiver) is Kind.ITERATOR:
        return  # TensorFlow's still has the method
    possible = (*_ITERATORS, Kind.UNKNOWN) if is_python2(module) else _ITERATORS
    makers = (use.func for use in module.uses_of(call.receiver) if isinstance(use, ast.Call))
    is_made_by_iter = any(builtin_name(maker, module) == "iter" for maker in makers)
    if module.kinds_of(call.receiver).issubset(possible) or is_made_by_iter:
        fix = as_function_call(call, spell_builtin(module, "next", call.node), module)
        yield module.safe(call.node, "an iterator has no method `next` any more", fix)


@replace_old_method.also(methods={"sort"}, calls={"builtins.sorted"})
def sort_by_key(call: Call, module: Module) -> Iterator[Finding]:
    is_sorted = bool(builtin_name(call.node.func, module))
    keyword = call.keyword("cmp")
    compare = call.argument(int(is_sorted), "cmp")
    if not compare or is_python3(module) or has_fallback(call.node, module):
        return
    is_function = isinstance(compare, ast.Lambda) or module.kind_of(compare) is Kind.FUNCTION
    is_on_list = (
        module.kinds_of(call.receiver) <= {Kind.LIST, Kind.UNKNOWN} if call.method else True
    )
    if not is_on_list or not (is_sorted or keyword or is_function):
        return
    message = "sorting no longer takes a comparison function"
    if call.keyword("key") or len(call.node.args) > is_sorted + 1:
        yield module.manual(call.node, f"{message}. Make one `key` with `functools.cmp_to_key`")
        return
    text, fix = module.spell("functools.cmp_to_key", call.node)
    name = module.rename_keyword(keyword, "key") if keyword else None
    opening = f"{text}(" if keyword else f"key={text}("
    yield module.safe(
        call.node, message, name, module.wrap(module.tree.outer_span(compare), opening, ")"), fix
    )


@replace_old_method.also(nodes={ast.Module})
def replace_old_attributes(_: ast.Module, module: Module) -> Iterator[Finding]:
    if not may_be_python2(module):
        return
    for node in module.nodes(ast.Attribute):
        if node.attr in _OF_FUNCTIONS and not is_defined_in_project(node.attr, module):
            if node.attr not in module.flow.flow["stores"] and not has_fallback(node, module):
                fix = module.rename_attribute(node, _OF_FUNCTIONS[node.attr])
                yield module.safe(node, f"functions have no `{node.attr}` any more", fix)
    for handler in module.nodes(ast.ExceptHandler):
        caught = getattr(handler.type, "elts", [handler.type]) if handler.name else []
        if caught and all(builtin_name(type_, module) for type_ in caught):
            for read in ast.walk(handler):
                if isinstance(read, ast.Attribute | ast.Subscript):
                    if getattr(read.value, "id", "") == handler.name:
                        yield from _check_exception_part(read, module)


def _check_exception_part(node: ast.Attribute | ast.Subscript, module: Module) -> Iterator[Finding]:
    if isinstance(node, ast.Subscript):
        fix: Part = module.append_to(node.value, ".args")
        yield module.safe(node, "an exception is no longer a sequence", fix)
    elif node.attr == "message" and isinstance(node.ctx, ast.Load):
        fix = module.rename_attribute(node, "args[0]")
        yield module.safe(node, "an exception has no `message` any more", fix)


def _is_on_dict(call: Call, module: Module) -> bool:
    """Or on something else that has lost the method too, such as a table of pandas."""
    kinds = module.kinds_of(call.receiver)
    if kinds & _OWN or has_fallback(call.node, module):
        return False
    return kinds == {Kind.DICT} or not is_defined_in_project(call.method, module)
