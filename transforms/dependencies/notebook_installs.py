import ast
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from tfcodemod.api import Finding, Module, Project, rule

from ._needs import legacy_modules, needs_of

if TYPE_CHECKING:
    from ._lists.pin import Pin

_INSTALLS_ONE = re.compile(r"[^;&|\n]*\binstall(?: +-[\w-]+)* +[^\s;&|]+(?: +-[\w-]+)*")
_OLD_VERSION_MAGIC = re.compile(r"%tensorflow_version[ \t]+1")
_INSTALLS_KERAS = re.compile(r"\b(?:conda|mamba) +install\b.* (keras)(?: |$)")


@rule("notebook-installs", project=True)
def move_installed_pins(project: Project) -> Iterator[Finding]:
    """A notebook that asks for an old TensorFlow no longer starts.

    `%tensorflow_version 1.x`, which is now an error, goes. The pins of `!pip install` move as
    those of a requirements file do.
    """
    for path in legacy_modules(project):
        if not path.endswith(".ipynb") or path not in project.targets:
            continue
        # `packaging` is slow to import.
        from ._lists.pip_commands import installed_by
        from ._old_pins import OldPin, old_pins_in, reports
        from ._planning import findings_for, names_framework

        document = project.document(path)
        pins, needs = installed_by(document), needs_of(project, [path], path)
        pins.pins = [_with_its_command(project, path, pin) for pin in pins.pins]
        moved = list(findings_for(document, pins, needs, gains=names_framework(pins)))
        yield from moved
        for magic in document.source.magics:
            old = old_pins_in(magic.text, magic.start) if "install" in magic.text else []
            for found in _INSTALLS_KERAS.finditer(magic.text):
                old.append(
                    OldPin((magic.start + found.start(1), magic.start + found.end(1)), "keras")
                )
            yield from reports(document, old, moved, "write `%pip install tensorflow tf-keras`")


def _with_its_command(project: Project, path: str, pin: "Pin") -> "Pin":
    """A package that is all that a line installs can only go with the line."""
    for magic in () if pin.removal else project.source(path).magics:
        if magic.start <= pin.span[0] < magic.end and _INSTALLS_ONE.fullmatch(magic.text):
            module = project.module(path)
            for statement in module.nodes(ast.Expr):
                if module.tree.start(statement) == magic.start:
                    return replace(pin, removal=module.remove_statement(statement))
    return pin


@move_installed_pins.also(nodes={ast.Module})
def drop_version_magic(_: ast.Module, module: Module) -> Iterator[Finding]:
    starts = {magic.start for magic in module.source.magics if _OLD_VERSION_MAGIC.match(magic.text)}
    for statement in module.nodes(ast.Expr) if starts else ():
        if module.tree.start(statement) in starts:
            message = "`%tensorflow_version 1.x` is now an error"
            yield module.safe(statement, message, module.remove_statement(statement))
