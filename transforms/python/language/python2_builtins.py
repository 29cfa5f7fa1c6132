import ast
from collections.abc import Iterator

from tfcodemod.analysis.project.modules import PYTHON2_BUILTINS
from tfcodemod.api import Call, Finding, Fix, Module, Part, Reference, rule

from .._age import builtin_name, has_fallback, is_python2
from .._spelling import call_builtin, import_support, spell_builtin, spell_support

_RENAMED = {
    "StandardError": "Exception",
    "basestring": "str",
    "long": "int",
    "raw_input": "input",
    "unichr": "chr",
    "unicode": "str",
    "xrange": "range",
}
_MOVED = {"intern": "sys", "reduce": "functools", "reload": "importlib"}
_ADVICE = {
    "apply": "Write `function(*arguments, **keywords)`",
    "buffer": "Use `memoryview`",
    "coerce": "Convert the numbers yourself",
    "execfile": "Write `exec(open(path).read())`",
    "file": "Use `open` to open a file, and `io.IOBase` as its type",
}
# No library offers these, so `import *` cannot have brought them.
_UNMISTAKABLE = {"basestring", "execfile", "raw_input", "unichr", "xrange"}


@rule("python2-builtins", references={f"builtins.{name}" for name in PYTHON2_BUILTINS})
def replace_old_builtin(reference: Reference, module: Module) -> Iterator[Finding]:
    """Builtins that Python 3 lacks, such as `xrange`, `unicode` and `reduce`, get their equals.

    In Python 2 code, `round` still rounds a half away from zero. With `--unsafe`, `input` still
    evaluates what the user types.
    """
    old = reference.name.split(".")[1]
    node = reference.part(f"builtins.{old}")
    if not node or not builtin_name(node, module) or has_fallback(node, module):
        return
    if old not in _UNMISTAKABLE and _has_library_stars(module) and not is_python2(module):
        return
    message = f"Python 3 has no `{old}`"
    if fix := _replacement(old, node, module):
        yield module.safe(node, message, fix)
    elif module.call_of(node) or is_python2(module):
        yield module.manual(node, f"{message}. {_ADVICE[old]}")


@replace_old_builtin.also(calls={"builtins.round"})
def keep_rounding(call: Call, module: Module) -> Iterator[Finding]:
    if is_python2(module) and builtin_name(call.node.func, module):
        fix = import_support(module, "python2.round", call.node)
        message = "Python 2 rounded a half away from zero, to a float"
        yield module.safe(call.node, message, fix, lingers=True)


@replace_old_builtin.also(calls={"builtins.input"})
def keep_evaluating_input(call: Call, module: Module) -> Iterator[Finding]:
    user = module.parent(call.node)
    is_converted = isinstance(user, ast.Call) and builtin_name(user.func, module)
    is_old = is_python2(module) and module.tree.python2_syntax
    if is_old and builtin_name(call.node.func, module) and not is_converted:
        if not call.is_discarded and not has_fallback(call.node, module):
            fix = call_builtin(module, "eval", call.node)
            message = "Python 2 evaluated what `input` read; that this was meant is a guess"
            yield module.unsafe(call.node, message, fix, lingers=True)


@replace_old_builtin.also(calls={"sys.setdefaultencoding"})
def drop_default_encoding(call: Call, module: Module) -> Iterator[Finding]:
    if call.is_discarded and not has_fallback(call.node, module):
        fix = module.remove_statement(module.statement_of(call.node))
        yield module.safe(call.node, "`sys.setdefaultencoding` is gone: it is always UTF-8", fix)


def _has_library_stars(module: Module) -> bool:
    stars = module.project.outlines[module.path].stars
    return any(not module.project.modules.imported(module.path, star) for star in stars)


def _replacement(old: str, node: ast.expr, module: Module) -> Part:
    call, user = module.call_of(node), module.parent(node)
    if old == "unicode" and call and len(call.node.args) + len(call.node.keywords) > 1:
        text, fix = spell_support(module, "python2.decode", node)
        return [module.replace(node, text), fix]
    if old in _RENAMED and isinstance(user, ast.Tuple) and _is_type(user, module):
        earlier = user.elts[: user.elts.index(node)]
        if any(builtin_name(other, module) == _RENAMED[old] for other in earlier):
            if len(user.elts) == 2:
                return module.replace(user, _RENAMED[old])
            return module.remove_item(user.elts, node)
    if old in _RENAMED or (old == "file" and call):
        text, fix = spell_builtin(module, _RENAMED.get(old, "open"), node)
        return [module.replace(node, text), fix]
    if old == "reload" and call and call.is_discarded and _reloads_sys(call, module):
        return module.remove_statement(module.statement_of(node))
    if old in _MOVED:
        return module.imports.add_statement(f"from {_MOVED[old]} import {old}", node)
    if old == "cmp":
        return import_support(module, "python2.cmp", node)
    if old == "execfile" and call and call.node.args and not call.has_hidden_arguments:
        return Fix.of(
            module.replace(node, "exec"), module.wrap(call.node.args[0], "open(", ").read()")
        )
    if old == "file" and _is_type(node, module):
        return module.rename(node, "io.IOBase")
    return None


def _is_type(node: ast.expr, module: Module) -> bool:
    user = module.parent(node)
    is_test = isinstance(user, ast.Call) and builtin_name(user.func, module) == "isinstance"
    return is_test and node in getattr(user, "args", ())[1:]


def _reloads_sys(call: Call, module: Module) -> bool:
    return [module.name_of(argument) for argument in call.node.args] == ["sys"]
