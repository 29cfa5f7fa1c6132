import ast
from collections.abc import Iterator
from typing import Any

from tfcodemod.api import Call, Finding, Module, rule
from tfcodemod.names.dotted import last_part

from .._age import has_fallback, is_old
from ._changes import CHANGES, is_of

_FUNCTIONS = {name: entry for name, entry in CHANGES["arguments"].items() if "/" not in name}
_METHODS = {
    name.partition("/")[2]: name for name in CHANGES["arguments"].keys() - _FUNCTIONS.keys()
}


@rule("library-arguments", calls=_FUNCTIONS)
def update_arguments(call: Call, module: Module) -> Iterator[Finding]:
    """Arguments that NumPy, SciPy or a neighbour has renamed, dropped or made keyword-only follow.

    In old code, a default that has changed is written out: `keepdims` of `scipy.stats.mode`,
    `dtype` of `pd.get_dummies`, and `n_init` of `KMeans`.
    """
    if call.name in _FUNCTIONS:
        yield from _check(call, _FUNCTIONS[call.name], module)


@update_arguments.also(methods=_METHODS)
def update_method_arguments(call: Call, module: Module) -> Iterator[Finding]:
    name = _METHODS[call.method]
    if call.node.args or call.node.keywords:
        if not call.name and is_of(name.partition("/")[0], call.receiver, module):
            yield from _check(call, CHANGES["arguments"][name], module)


def _check(call: Call, entry: Any, module: Module) -> Iterator[Finding]:
    findings = list(_findings(call, entry, module))
    if "old" in entry and is_old(module, call.name.partition(".")[0]):
        findings += _findings(call, entry["old"], module)
    if findings and not has_fallback(call.node, module):
        yield from findings


def _findings(call: Call, entry: Any, module: Module) -> Iterator[Finding]:
    function = f"`{last_part(call.name) or call.method}`"
    for keyword in call.node.keywords:
        yield from _check_keyword(call, keyword, entry, function, module)
    if call.has_hidden_arguments:
        return
    names = entry.get("named", "").split()  # `-` is an argument that needs no name.
    given = [pair for pair in zip(names, call.node.args, strict=False) if pair[0] != "-"]
    if given and len(call.node.args) <= len(names):
        fix = [module.wrap(module.tree.outer_span(node), f"{name}=", "") for name, node in given]
        yield module.safe(call.node, f"{function} now takes `{given[0][0]}` only by name", fix)
    for name, value in entry.get("default", {}).items():
        if not call.keyword(name):
            message = f"the default of `{name}` in {function} was {value}"
            yield module.safe(call.node, message, module.add_argument(call.node, f"{name}={value}"))


def _check_keyword(
    call: Call, keyword: ast.keyword, entry: Any, function: str, module: Module
) -> Iterator[Finding]:
    name, swaps = keyword.arg, entry.get("swap", {})
    is_constant = isinstance(keyword.value, ast.Constant)
    written = f"{name}={ast.unparse(keyword.value)}" if is_constant else name
    if new := entry.get("rename", {}).get(name):
        message = f"`{name}` of {function} is now `{new}`"
        has_both = call.keyword(new)
        fix = (
            module.remove_argument(call.node, keyword)
            if has_both
            else module.rename_keyword(keyword, new)
        )
        yield module.safe(keyword, message, fix)
    elif (new := swaps.get(written, swaps.get(name))) is not None:
        fix = module.replace(keyword, new) if new else module.remove_argument(call.node, keyword)
        what = written if written in swaps else name
        yield module.safe(keyword, f"{function} no longer takes `{what}` as it did", fix)
    elif advice := entry.get("advice", {}).get(name):
        yield module.manual(keyword, f"{function} no longer takes `{name}`. {advice}")
