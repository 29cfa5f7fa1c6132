"""What the support modules define and import, read from their text and never by importing them."""

import ast
import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from tfcodemod.analysis.flow.scopes import names_bound_by

_FOLDER = Path(__file__).parents[2] / "support"
_DEFINITION = re.compile(
    r'"""[\s\S]*?"""'
    r"|^(?:(?:def|class) +([a-zA-Z]\w*)|([a-zA-Z]\w*(?:(?:, | = )[a-zA-Z]\w*)*)(?: =|: ))",
    re.MULTILINE,
)
_IMPORT_THROUGH_FOLDERS = re.compile(r"^( *from )\.+(?:\w+\.)*(\w*)(?= import )", re.MULTILINE)
_RELATIVE_IMPORT = re.compile(r"^ *(from \.\w* import (?:\([^)]*\)|.*))", re.MULTILINE)


class Signature(NamedTuple):
    """What a call may pass. None stands for no limit."""

    most_positional: int | None
    keywords: frozenset[str] | None


ANY_ARGUMENTS = Signature(None, None)


@cache
def support_modules() -> dict[str, Path]:
    """By name. They are sorted into folders here, and lie side by side in a project."""
    files = {file.stem: file for file in _FOLDER.rglob("*.py")}
    return files | {"__init__": _FOLDER / "__init__.py"}


def is_support_module(name: str) -> bool:
    return name in support_modules()


def is_helper_module(name: str) -> bool:
    """One of a conversion's, of which a project gets only the members that it uses."""
    folders = support_modules()[name].relative_to(_FOLDER).parts if is_support_module(name) else ()
    return bool(folders) and folders[0] in ("keras3", "native")


@cache
def text_of(module: str) -> str:
    """As a project gets it."""
    return _IMPORT_THROUGH_FOLDERS.sub(
        lambda found: f"{found[1]}.{found[2] if is_support_module(found[2]) else ''}",
        support_modules()[module].read_text(encoding="utf-8"),
    )


@cache
def _tree(module: str) -> ast.Module:
    return ast.parse(text_of(module))


@cache
def _definitions(module: str) -> dict[str, ast.stmt]:
    return {name: each for each in _tree(module).body for name in names_bound_by(each)}


def constant_of(module: str, name: str) -> Any:
    statement = _definitions(module)[name]
    assert isinstance(statement, ast.Assign)
    return ast.literal_eval(statement.value)


def public_names(module: str) -> list[str]:
    """Without parsing, for which a run with a cache has no time. A test holds it to the tree."""
    if "__all__" in text_of(module):
        if isinstance(listed := _definitions(module).get("__all__"), ast.Assign):
            return list(ast.literal_eval(listed.value))
    bound = (defined or assigned for defined, assigned in _DEFINITION.findall(text_of(module)))
    return list(dict.fromkeys(name for names in bound for name in re.findall(r"\w+", names)))


@cache
def imports_in(text: str) -> dict[str, list[str]]:
    """The support modules that one imports, and which names of them. It parses no other line."""
    found: dict[str, list[str]] = {}
    for node in ast.parse("\n".join(_RELATIVE_IMPORT.findall(text))).body:
        assert isinstance(node, ast.ImportFrom)
        for each in node.names:
            found.setdefault(node.module or each.name, []).extend([each.name] * bool(node.module))
    return found


@cache
def signature_of(module: str, name: str) -> Signature:
    """That of a function or of a class's `__init__`, through aliases, imports and base classes."""
    match _definitions(module).get(name):
        case ast.FunctionDef(args=arguments):
            return _signature(arguments, bound=0)
        case ast.ClassDef(body=body, bases=bases):
            for method in body:
                if isinstance(method, ast.FunctionDef) and method.name == "__init__":
                    return _signature(method.args, bound=1)
            if len(bases) == 1 and isinstance(bases[0], ast.Name):
                return signature_of(module, bases[0].id)
        case ast.Assign(value=ast.Name(id=other)):
            return signature_of(module, other)
        case ast.ImportFrom(module=str(other), level=1):
            return signature_of(other, name)
    return ANY_ARGUMENTS


def _signature(arguments: ast.arguments, bound: int) -> Signature:
    positional = len(arguments.posonlyargs) + len(arguments.args) - bound
    keywords = frozenset(each.arg for each in arguments.args + arguments.kwonlyargs)
    return Signature(
        None if arguments.vararg else positional, None if arguments.kwarg else keywords
    )
