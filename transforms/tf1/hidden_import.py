import ast
from collections.abc import Iterator

from tfcodemod.analysis.values import Kind
from tfcodemod.rule.finding import Finding
from tfcodemod.rule.module import Module
from tfcodemod.rule.rule import rule
from tfcodemod.rule.views import Call, Reference

from ._fates import fate_of

_IMPORTERS = {"builtins.__import__", "importlib.import_module", "pytest.importorskip"}
_ADVICE = "write `import tensorflow as tf` in this module, and migrate again"


@rule("hidden-import", calls=_IMPORTERS)
def report_an_import_by_string(call: Call, module: Module) -> Iterator[Finding]:
    """Old code that gets at TensorFlow in a way that names cannot be followed through is reported.

    These are an import by string, a function that imports it for its caller, and
    `tensorflow_core`, where 1.15 to 2.1 kept their files.
    """
    name = call.argument(0)
    if name and module.literal_of(name) == "tensorflow":
        reads = map(module.parent, module.uses_of(call.node))
        yield from _first_lost([read for read in reads if isinstance(read, ast.Attribute)], module)


@report_an_import_by_string.also(nodes={ast.Module})
def report_an_import_by_function(_: ast.Module, module: Module) -> Iterator[Finding]:
    scope = module.flow.module_scope
    is_assigned = "tf" in scope.bindings and not module.project.outlines[module.path].globals.get(
        "tf"
    )
    if not (is_assigned or "global tf" in module.text) or module.era.is_tf1:
        return
    reads = [
        node
        for node in module.nodes(ast.Attribute)
        if isinstance(node.value, ast.Name) and node.value.id == "tf" and not module.reference(node)
        if (Kind.NAME, "tensorflow") in (value[:2] for value in module.values_of(node.value))
    ]
    yield from _first_lost(reads, module)


def _first_lost(reads: list[ast.Attribute], module: Module) -> Iterator[Finding]:
    lost = [read for read in reads if fate_of(f"tensorflow.{read.attr}", False)]
    if first := min(lost, key=module.span, default=None):
        yield module.manual(first, f"{module.code(first)} is TensorFlow 1's: {_ADVICE}")


@report_an_import_by_string.also(references={"tensorflow_core"})
def report_the_core_package(reference: Reference, module: Module) -> Iterator[Finding]:
    if reference.is_import and not module.is_guarded(reference.node):
        message = "`tensorflow_core` is gone: write `tensorflow` in its place, and migrate again"
        yield module.manual(reference.node, message)
