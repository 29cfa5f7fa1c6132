"""Whether a use of a sequence needs a real list, or does as well with what Python 3 gives."""

import ast

from tfcodemod.api import Kind, Module
from tfcodemod.names.dotted import last_part

from ._uses import method_called_on, taker_of

_ITERATE = set(
    """Counter OrderedDict all any chain combinations cycle deque dict enumerate filter frozenset
    fromiter ifilter imap islice iter izip list map max min namedtuple permutations product reduce
    set sorted sum tqdm tuple zip""".split()
)
_ITERATING_METHODS = set(
    "apply_gradients extend fromkeys imap join update writelines writerow writerows".split()
)
_TAKE_ANY_SEQUENCE = ("builtins.len", "builtins.reversed", "matplotlib.", "numpy.", "random.")
_NEED_SEQUENCES = ("builtins.reversed", "json.dump", "numpy.", "random.", "tensorflow.")
_LIST_METHODS = {"append", "extend", "insert", "pop", "remove", "reverse", "sort"}


def only_iterates(node: ast.expr, module: Module) -> bool:
    user, taker = module.parent(node), taker_of(node, module)
    if isinstance(user, ast.For | ast.comprehension | ast.Starred):
        return True
    if isinstance(user, ast.Assign):
        return all(isinstance(target, ast.Tuple | ast.List) for target in user.targets)
    if isinstance(user, ast.Compare):
        return isinstance(user.ops[0], ast.In | ast.NotIn) and user.left is not node
    if taker and taker.name.startswith(("numpy.", "tensorflow.")):
        return False
    return bool(taker and (last_part(taker.name) in _ITERATE or taker.method in _ITERATING_METHODS))


def takes_view(node: ast.expr, module: Module) -> bool:
    taker = taker_of(node, module)
    return only_iterates(node, module) or bool(taker and taker.name == "builtins.len")


def takes_range(node: ast.expr, module: Module) -> bool:
    user, taker = module.parent(node), taker_of(node, module)
    if isinstance(user, ast.Subscript):
        return user.value is not node or not isinstance(user.slice, ast.Slice)
    is_read = bool(taker and taker.name.startswith(_TAKE_ANY_SEQUENCE))
    return (is_read or only_iterates(node, module)) and not fails_on_range(node, module)


def fails_on_range(node: ast.expr, module: Module) -> bool:
    user, taker = module.parent(node), taker_of(node, module)
    if isinstance(user, ast.Subscript):
        return user.value is node and not isinstance(user.ctx, ast.Load)
    if isinstance(user, ast.BinOp) and isinstance(user.op, ast.Add | ast.Mult):
        other = user.right if user.left is node else user.left
        return module.kinds_of(other) <= {Kind.LIST, Kind.GENERATOR, Kind.INT}
    if method := method_called_on(node, module):
        return method.method in _LIST_METHODS
    return bool(taker and (last_part(taker.name) or taker.method) == "shuffle")


def fails_on_view(node: ast.expr, module: Module) -> bool:
    user, taker = module.parent(node), taker_of(node, module)
    if isinstance(user, ast.Subscript) and user.value is node:
        return isinstance(user.slice, ast.Slice) or module.kind_of(user.slice) is Kind.INT
    if taker and taker.node.args[:1] == [node] and taker.name.startswith(_NEED_SEQUENCES):
        return last_part(taker.name) != "fromiter" and not taker.name.startswith("builtins.")
    method = method_called_on(node, module)
    return fails_on_range(node, module) or bool(method and method.method in ("count", "index"))


def fails_on_iterator(node: ast.expr, module: Module) -> bool:
    taker = taker_of(node, module)
    needs_length = taker and taker.name in ("builtins.len", "builtins.reversed")
    return bool(needs_length) or fails_on_view(node, module)


def is_resized_while_iterated(view: ast.expr, mapping: ast.expr, module: Module) -> bool:
    loop, name = module.parent(view), module.text_of(mapping)
    if not isinstance(loop, ast.For):
        return False
    keys = {module.text_of(key) for key in (loop.target, *getattr(loop.target, "elts", ())[:1])}
    for node in (node for statement in loop.body for node in ast.walk(statement)):
        match node:
            case ast.Subscript(owner, key, ast.Del() | ast.Store()):
                resizes = isinstance(node.ctx, ast.Del) or module.text_of(key) not in keys
            case ast.Attribute(owner, "clear" | "pop" | "popitem" | "setdefault" | "update"):
                resizes = True
            case _:
                continue
        if resizes and module.text_of(owner) == name:
            return True
    return False
