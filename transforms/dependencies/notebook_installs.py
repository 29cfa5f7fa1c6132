import ast
import re
from collections.abc import Iterator

from tfcodemod.rule.finding import Finding
from tfcodemod.rule.module import Module
from tfcodemod.rule.project import Project
from tfcodemod.rule.rule import rule

from ._needs import legacy_modules, needs_of

_OLD_VERSION_MAGIC = re.compile(r"%tensorflow_version[ \t]+1")
_OLD_CONDA_INSTALL = re.compile(
    r"\bconda +install\b.*? ((?:tensorflow-gpu|tensorflow=+1|keras)\S*)"
)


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
        from ._pip_commands import installed_by
        from ._planning import findings_for, names_framework

        document = project.document(path)
        pins, needs = installed_by(document), needs_of(project, [path], path)
        yield from findings_for(document, pins, needs, gains=names_framework(pins))
        for magic in document.source.magics:
            for old in _OLD_CONDA_INSTALL.finditer(magic.text):
                span = magic.start + old.start(1), magic.start + old.end(1)
                advice = "write `%pip install tensorflow tf-keras`"
                yield document.manual(span, f"`{old[1]}` cannot run migrated code: {advice}")


@move_installed_pins.also(nodes={ast.Module})
def drop_version_magic(_: ast.Module, module: Module) -> Iterator[Finding]:
    starts = {magic.start for magic in module.source.magics if _OLD_VERSION_MAGIC.match(magic.text)}
    for statement in module.nodes(ast.Expr) if starts else ():
        if module.tree.start(statement) in starts:
            message = "`%tensorflow_version 1.x` is now an error"
            yield module.safe(statement, message, module.remove_statement(statement))
