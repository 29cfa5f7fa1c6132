"""How a fix writes a builtin, or a name of the support modules."""

import ast

from tfcodemod.analysis.flow.terms import UNBOUND
from tfcodemod.api import Call, Fix, Module, Spelling, needs_support, use_support
from tfcodemod.names.dotted import SUPPORT_PACKAGE

_PACKAGES = {"assignment": ("scipy",), "scipy_misc": ("pillow",)}


def spell_builtin(module: Module, name: str, at: ast.AST) -> Spelling:
    """The bare name, unless the code uses it for something else."""
    is_local = name in module.scope_of(at).holder_of(name).local_names
    if is_local or module.project.modules.library_name(module.path, UNBOUND + name) is None:
        local, fix = module.imports.add("builtins", at)
        return Spelling(f"{local}.{name}", fix)
    return Spelling(name)


def call_builtin(module: Module, name: str, argument: ast.expr) -> Fix:
    """Makes `name(argument)` of an expression."""
    text, fix = spell_builtin(module, name, argument)
    start = module.tree.start(argument)
    space = " " if module.text[start - 1 : start].isalnum() else ""
    return Fix.of(module.wrap(argument, f"{space}{text}(", ")"), fix)


def spell_support(module: Module, name: str, at: ast.AST) -> Spelling:
    text, fix = use_support(module, name, at)
    return Spelling(text, Fix.of(fix, support_for(name)))


def support_for(name: str) -> Fix:
    """Has the support module of `FILE.MEMBER` copied, and asks for what that imports."""
    return Fix.of(needs_support(name), Fix(packages=_PACKAGES.get(name.partition(".")[0], ())))


def import_support(module: Module, name: str, at: ast.AST) -> Fix:
    """Imports `FILE.MEMBER` under its own name, so that no use of that name needs an edit."""
    file, member = name.split(".")
    statement = f"from {SUPPORT_PACKAGE}.{file} import {member}"
    return Fix.of(module.imports.add_statement(statement, at), support_for(name))


def after_receiver(call: Call, module: Module) -> tuple[int, int]:
    """Where the `.method(...)` of a call stands."""
    return module.tree.outer_span(call.receiver)[1], module.tree.end(call.node)


def as_function_call(call: Call, function: Spelling, module: Module) -> Fix:
    """Makes `function(receiver, ...)` of a method call."""
    start, end = after_receiver(call, module)
    arguments = call.node.args or call.node.keywords
    if arguments:
        end = module.text.index("(", module.tree.end(call.attribute)) + 1
    is_spaced = module.text[end : end + 1].isspace()
    rest = module.replace((start, end), "," + " " * (not is_spaced) if arguments else ")")
    return Fix.of(module.wrap(call.node, f"{function.text}(", ""), rest, function.fix)


def as_support_call(call: Call, name: str, module: Module) -> Fix:
    return as_function_call(call, spell_support(module, name, call.node), module)
