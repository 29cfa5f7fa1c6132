import ast
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from tfcodemod.rule.document import Document
from tfcodemod.rule.finding import Finding
from tfcodemod.rule.module import Module
from tfcodemod.rule.project import Project
from tfcodemod.rule.rule import rule

if TYPE_CHECKING:
    from .pin import Pin

_VERSION_MAGIC = re.compile(r"%tensorflow_version\b[ \t]*(\d?)")
_INSTALL = re.compile(
    r"\bpip[\d.]*(?: +-\S+)* +install\b((?:\\\n|'[^'\n]*'|\"[^\"\n]*\"|[^\n;&|#])*)"
)
_WORD = re.compile(r"""[ \t]+(['"]?)((?(1)[^'"\n]*|\S+))\1""")
_TAKES_A_VALUE = {"-r", "-c", "-e", "-f", "-i", "-t", "--requirement", "--target", "--index-url"}


@rule("notebook-installs", project=True)
def move_installed_pins(project: Project) -> Iterator[Finding]:
    """A notebook that asks for an old TensorFlow no longer starts.

    `%tensorflow_version 1.x`, which is now an error, goes. The pins of `!pip install` move as
    those of a requirements file do.
    """
    for path, facts in project.facts.facts.items():
        if not path.endswith(".ipynb") or path not in project.targets:
            continue
        from .pin import PinList
        from .planning import findings_for, is_legacy, names_framework

        document = project.document(path)
        pins = PinList(list(_installed(document)) if is_legacy(facts) else [])
        fixes = (found.fix for found in project.findings if found.path == path and found.fix)
        needed = {package for fix in fixes for package in fix.packages}
        yield from findings_for(document, pins, needed, gains=names_framework(pins))


@move_installed_pins.also(nodes={ast.Module})
def drop_version_magic(_: ast.Module, module: Module) -> Iterator[Finding]:
    for magic in module.source.magics:
        asked = _VERSION_MAGIC.match(magic.text)
        if asked and asked[1] == "1":
            statements = (s for s in module.nodes(ast.Expr) if module.span(s)[0] == magic.start)
            for statement in statements:
                message = "`%tensorflow_version 1.x` is now an error"
                yield module.safe(statement, message, module.remove_statement(statement))


def _installed(document: Document) -> Iterator["Pin"]:
    for magic in document.source.magics:
        for command in _INSTALL.finditer(magic.text):
            previous = ""
            for word in _WORD.finditer(magic.text, *command.span(1)):
                pin = None if previous in _TAKES_A_VALUE else _pin(document, word, magic.start)
                previous = word[2]
                if pin:
                    yield pin


def _pin(document: Document, word: re.Match[str], offset: int) -> "Pin | None":
    from .pin import Pin, requirement_at

    found = requirement_at(word[2], 0, len(word[2]))
    if found is None or found[0][0] != word[2]:
        return None
    match, versions = found
    start, end = offset + word.start(1), offset + word.end()

    def spell(name: str, wanted: str) -> str:
        """To a shell, `>` is a redirection."""
        quote = word[1] or ('"' if wanted else "")
        return f"{quote}{name}{wanted}{quote}"

    return Pin(
        match["name"],
        versions,
        (start, end),
        spell,
        None,
        lambda name, wanted: document.insert(end, f" {spell(name, wanted)}"),
        match["extras"] or "",
    )
