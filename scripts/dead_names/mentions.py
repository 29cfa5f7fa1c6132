"""The library names in a project's modules and notebooks, found with `ast` alone."""

import ast
import builtins
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

Place = tuple[int | None, int]  # a notebook's cell, and a line

_CATCHES = re.compile(r"(Import|ModuleNotFound|Attribute|Name)Error")
_TESTS_RELEASE = re.compile(r"(?i)version|\bPY[23]\b|hasattr")
_MAGIC = re.compile(r"^([ \t]*)(?:\w+ *= *)?[!%](?:.*\\\n)*.*", re.MULTILINE)
_ONLY_IN_PYTHON_2 = set(
    "apply basestring buffer cmp coerce execfile file intern long raw_input reduce reload "
    "StandardError unichr unicode xrange".split()
)
_BUILT_IN = {*dir(builtins), "__file__", "__path__", "display", "get_ipython"}


class Mention(NamedTuple):
    path: str
    name: str  # of a name that star imports may give, each candidate
    places: list[Place]  # its own, and that of the import that it rests on
    is_import: bool
    is_guarded: bool


def _sources(project: Path) -> list[Path]:
    files = (*project.rglob("*.py"), *project.rglob("*.ipynb"))
    hidden = {"tf_legacy", ".tfcodemod", ".ipynb_checkpoints"}
    return sorted(file for file in files if hidden.isdisjoint(file.parts) and file.is_file())


def _nodes(file: Path) -> list[tuple[int | None, ast.AST, ast.AST, bool]]:
    """Each node with its cell, its parent and whether it is guarded."""
    texts: dict[int | None, str | bytes] = {None: file.read_bytes()}
    if file.suffix == ".ipynb":
        cells = enumerate(json.loads(texts.pop(None)).get("cells", []), 1)
        for number, cell in cells:
            source = "".join(cell["source"])
            if cell["cell_type"] == "code" and not source.startswith(("%%bash", "%%sh", "%%html")):
                texts[number] = _MAGIC.sub(
                    lambda m: f"{m[1]}pass" + "\n" * m[0].count("\n"), source
                )
    found = []
    for number, text in texts.items():
        try:
            root = ast.parse(text)
        except SyntaxError:
            print(f"{file.name}: does not parse (cell {number})")
            continue
        pending: list[tuple[ast.AST, bool]] = [(root, False)]
        for parent, is_guarded in pending:
            inner = is_guarded or _is_guard(parent)
            for node in ast.iter_child_nodes(parent):
                pending.append((node, inner))
                found.append((number, node, parent, inner))
    return found


def _is_guard(node: ast.AST) -> bool:
    if isinstance(node, ast.If | ast.IfExp):
        return bool(_TESTS_RELEASE.search(ast.unparse(node.test)))
    if not isinstance(node, ast.Try):
        return False
    caught = " ".join(ast.unparse(handler.type) for handler in node.handlers if handler.type)
    only_imports = all(isinstance(inner, ast.Import | ast.ImportFrom) for inner in node.body)
    return only_imports or bool(_CATCHES.search(caught))


def _imported(node: ast.Import | ast.ImportFrom) -> Iterator[tuple[str, str, str]]:
    """What is imported, the variable that it binds, and what that stands for."""
    for alias in node.names:
        if isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            name = module if alias.name == "*" else f"{module}.{alias.name}"
            name = name[name.find("tf_legacy") :] if "tf_legacy" in name else name
            yield name, alias.asname or alias.name, name
        else:
            top = alias.name.partition(".")[0]
            yield alias.name, alias.asname or top, alias.name if alias.asname else top


def mentions_in(project: Path) -> Iterator[Mention]:
    files = _sources(project)
    own = {"", project.name}
    own |= {part for file in files for part in file.relative_to(project).with_suffix("").parts}
    own -= {"tensorflow", "keras", "numpy", "scipy"}
    for file in files:
        found = _mentions(file.relative_to(project).as_posix(), _nodes(file))
        for mention in found:
            if not any(re.split("[.:]", name)[0] in own for name in mention.name.split()):
                yield mention


def _mentions(
    path: str, nodes: list[tuple[int | None, ast.AST, ast.AST, bool]]
) -> Iterator[Mention]:
    aliases: dict[str, list[Mention]] = {}
    assigned = set()
    for cell, node, _, is_guarded in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            places = [(cell, line) for line in range(node.lineno, (node.end_lineno or 0) + 1)]
            for name, variable, meaning in _imported(node):
                yield Mention(path, name, places, True, is_guarded)
                alias = Mention(path, meaning, places, False, is_guarded)
                aliases.setdefault(variable, []).append(alias)
        elif isinstance(getattr(node, "ctx", None), ast.Store):
            assigned.add(ast.unparse(node))
        elif not isinstance(node, ast.alias | ast.keyword):
            assigned.add(getattr(node, "name", None) or getattr(node, "arg", None))
    for cell, node, parent, is_guarded in nodes:
        if isinstance(node, ast.Name | ast.Attribute) and not isinstance(parent, ast.Attribute):
            chain = ast.unparse(node)
            first, _, rest = chain.partition(".")
            if not re.fullmatch(r"[\w.]+", chain) or assigned & {first, f"{first}.{rest}"}:
                continue
            place = (cell, node.lineno)
            if known := aliases.get(first):
                names = {f"{alias.name}:{rest}" for alias in known}
            elif first in _ONLY_IN_PYTHON_2 or ("*" in aliases and first not in _BUILT_IN):
                known = aliases.get("*", [])
                names = {f"{star}:{first}" for star in ["builtins", *(a.name for a in known)]}
            else:
                continue
            places = [place, *(one for alias in known for one in alias.places)]
            is_guarded |= any(alias.is_guarded for alias in known)
            yield Mention(path, " ".join(sorted(names)), places, False, is_guarded)


def on_keras_2(project: Path) -> set[str]:
    """The files of the programs in which some module turns `tf.keras` into Keras 2."""
    files = _sources(project)
    imports: dict[Path, set[Path]] = {}
    for file in files:
        statements = (n for _, n, *_ in _nodes(file) if isinstance(n, ast.Import | ast.ImportFrom))
        words = {
            word for one in statements for name, *_ in _imported(one) for word in name.split(".")
        }
        imports[file] = {
            other
            for other in files
            if (other.parent.name if other.stem == "__init__" else other.stem) in words
            or (other.stem == "__init__" and other.parent in file.parents)
        }
    switches = {file for file in files if re.search(rb"TF_USE_LEGACY_KERAS", file.read_bytes())}
    found: set[Path] = set()
    for file in files:
        program = [file]
        for module in program:
            program += imports[module].difference(program)
        found.update(program if switches.intersection(program) else ())
    return {file.relative_to(project).as_posix() for file in found}
