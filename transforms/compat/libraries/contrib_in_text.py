"""Reports a removed library that is named in a string, where the code looks that string up."""

import ast
import re
from collections.abc import Iterator

from tfcodemod.analysis.values.kinds import literal_of
from tfcodemod.api import Call, Finding, Module
from tfcodemod.names.dotted import canonical, last_part

from ._catalog import is_removed
from ._escapes import EVALUATORS, texts_in
from .contrib import replace_contrib

_IMPORT_MODULE = "importlib.import_module"
_RESOLVERS = EVALUATORS | {
    _IMPORT_MODULE,
    "builtins.__import__",
    "mock.patch",
    "pkgutil.resolve_name",
    "pydoc.resolve",
    "unittest.mock.patch",
}
_LIBRARY = r"(contrib|estimator|examples\.tutorials|python\.estimator)\b"
_FULL_NAME = rf"(?:tf|tensorflow)(?:\.compat\.v[12])?\.{_LIBRARY}"
_ANYWHERE = re.compile(_FULL_NAME)  # Far quicker, for starting with a letter.
_IN_CODE = re.compile(rf"(?<![\w.]){_FULL_NAME}")
# Nothing but a dotted name, or a template for one. Prose has spaces.
_ALONE = re.compile(rf"{_FULL_NAME}[\w.:%{{}}]*")
_RELATIVE = re.compile(rf"\.?{_LIBRARY}")
_INSPECTING = {"startswith", "endswith", "find", "replace", "getLogger", "filterwarnings", "print"}


@replace_contrib.also(nodes={ast.Module})
def report_full_names(_: ast.Module, module: Module) -> Iterator[Finding]:
    if not _ANYWHERE.search(module.text):
        return
    for node in module.nodes(ast.Constant):
        if isinstance(node.value, str) and _ANYWHERE.search(node.value):
            if (found := _IN_CODE.search(node.value)) and _is_looked_up(node, node.value, module):
                yield from _report(node, found[1], module)


@replace_contrib.also(calls={"builtins.getattr", "operator.attrgetter", _IMPORT_MODULE})
def report_names_inside_tensorflow(call: Call, module: Module) -> Iterator[Finding]:
    if not re.search(_LIBRARY, module.text_of(call.node)):
        return
    name, owner = _name_and_owner(call, module)
    if name and isinstance(owner, str) and canonical(owner) == "tensorflow":
        for node, text in texts_in(name):
            if found := _RELATIVE.match(text):
                yield from _report(node, found[1], module)


def _name_and_owner(call: Call, module: Module) -> tuple[ast.expr | None, object]:
    """The text that the call looks up, and the dotted name of what it looks in."""
    first, second = call.argument(0, "name"), call.argument(1, "package")
    if call.name == _IMPORT_MODULE:
        return first, second and module.literal_of(second)
    if call.name == "builtins.getattr":
        is_optional = call.argument(2) and not module.era.is_tf1
        return None if is_optional else second, first and module.name_of(first)
    applied = module.call_of(call.node)
    subject = applied.argument(0) if applied else None
    return first, subject and module.name_of(subject)


def _is_looked_up(node: ast.Constant, text: str, module: Module) -> bool:
    calls = [above for above in module.ancestors(node) if isinstance(above, ast.Call)]
    for call in calls:
        resolver, argument = module.name_of(call.func), module.call(call).argument(0, "name")
        if resolver in _RESOLVERS and argument in (node, *module.ancestors(node)):
            is_rewritten = resolver == _IMPORT_MODULE and argument is node and is_removed(text)
            return not is_rewritten
    # Such a name travels through settings and dictionaries, where it cannot be followed.
    return bool(_ALONE.fullmatch(text)) and not _is_inert(node, module) and _resolves_names(module)


def _is_inert(node: ast.Constant, module: Module) -> bool:
    """Whether the text is documentation, or is only compared or shown."""
    parent = module.parent(node)
    match module.parent(parent) if isinstance(parent, ast.keyword | ast.Tuple) else parent:
        case ast.Expr() | ast.Compare():
            return True
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return name in _INSPECTING
    return False


def _resolves_names(module: Module) -> bool:
    """Whether the project looks up any text that could be a removed name."""
    texts = (
        literal_of(site.argument(0, "name"))
        for name in sorted(set(map(last_part, _RESOLVERS)))
        for site in module.inference.calls_named(name)
        if site.name in _RESOLVERS
    )
    return any(not isinstance(text, str) or _IN_CODE.search(text) for text in texts)


def _report(node: ast.Constant, library: str, module: Module) -> Iterator[Finding]:
    if module.era.is_tf1 or not module.is_guarded(node):
        yield module.manual(
            node,
            f"this text names `tf.{library}`, which is gone, so looking it up fails. Write the "
            "name as code, with `getattr` for a part that varies, and migrate again.",
        )
