import ast
from collections.abc import Callable, Iterator

from tfcodemod.api import Call, Era, Finding, Kind, Module, rule

from .. import _sequence_uses as uses
from .._age import builtin_name, has_fallback, is_python2, is_python3
from .._spelling import call_builtin
from .._uses import is_defined_in_project, reads_of

Test = Callable[[ast.expr, Module], bool]


@rule("python2-lists", calls={f"builtins.{name}" for name in ("filter", "map", "range", "zip")})
def keep_the_list(call: Call, module: Module) -> Iterator[Finding]:
    """`range`, `map`, `filter`, `zip` and a dict's `keys`, `values` and `items` still give lists.

    They are wrapped in `list` unless the result is just looped over. Where nothing shows that a
    file is Python 2, they are wrapped only if the result is used in a way that fails on Python 3.
    """
    name = builtin_name(call.node.func, module)
    if not name or not _may_be_meant_for_lists(module):
        return
    first, last = call.argument(0), call.argument(1)
    if name == "map" and first and module.kind_of(first) is Kind.NONE and is_python2(module):
        advice = "Use `itertools.zip_longest`, or `list` for one sequence"
        yield module.manual(call.node, f"`map` no longer takes None for its function. {advice}")
    elif name == "filter" and last and module.kind_of(last) is Kind.STRING and is_python2(module):
        if not uses.only_iterates(call.node, module):
            fix = module.wrap(call.node, '"".join(', ")")
            yield module.safe(call.node, "in Python 2, `filter` gave a string for a string", fix)
    elif name == "range":
        yield from _check(call, name, uses.takes_range, uses.fails_on_range, module)
    else:
        yield from _check(call, name, uses.only_iterates, uses.fails_on_iterator, module)


@keep_the_list.also(methods={"items", "keys", "values"})
def keep_the_copy(call: Call, module: Module) -> Iterator[Finding]:
    if call.node.args or call.node.keywords or not _may_be_meant_for_lists(module):
        return
    if not is_python2(module) and uses.takes_view(call.node, module):
        return
    kinds = module.kinds_of(call.receiver)
    is_dict = kinds == {Kind.DICT}
    if not is_dict and (
        kinds - {Kind.DICT, Kind.UNKNOWN} or is_defined_in_project(call.method, module)
    ):
        return
    if uses.is_resized_while_iterated(call.node, call.receiver, module) and is_python2(module):
        message = "the loop changes the dict, which Python 2 allowed, as it went over a copy"
        yield module.safe(call.node, message, call_builtin(module, "list", call.node))
    elif is_dict or call.method != "values":
        yield from _check(call, call.method, uses.takes_view, uses.fails_on_view, module)
    else:  # TensorFlow's `values` methods give tuples, dicts and tensors.
        yield from _check(call, call.method, lambda *_: True, uses.fails_on_view, module)


def _may_be_meant_for_lists(module: Module) -> bool:
    return not is_python3(module) and (is_python2(module) or module.era is not Era.CURRENT)


def _check(call: Call, name: str, is_fine: Test, fails: Test, module: Module) -> Iterator[Finding]:
    is_needed = is_python2(module) and not is_fine(call.node, module)
    if is_needed or any(fails(read, module) for read in reads_of(call.node, module)):
        if not has_fallback(call.node, module):
            fix = call_builtin(module, "list", call.node)
            yield module.safe(call.node, f"in Python 2, `{name}` gave a list", fix, lingers=True)
