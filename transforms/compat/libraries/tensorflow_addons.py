import ast
from collections.abc import Iterator

from tfcodemod.api import Finding, Module, Part, Reference, needs_support, rule, use_support
from tfcodemod.names.dotted import SUPPORT_PACKAGE

from ._addons import ADDONS, Uses, uses_in


@rule("tensorflow-addons", references={ADDONS})
def replace_addons(reference: Reference, module: Module) -> Iterator[Finding]:
    """The parts of tensorflow-addons that are most used come from `tf_legacy`.

    The package has ended, and does not import on today's TensorFlow. A file that uses any other
    part of it is left as it is, and those names are reported.
    """
    uses = uses_in(module) if reference.is_import else None
    if not uses or reference != next(iter(uses.imports), None):
        return
    if uses.can_be_replaced:
        message = f"tensorflow-addons has ended, so its parts come from `{SUPPORT_PACKAGE}`"
        yield module.safe(reference.node, message, _edits(uses, module))
    for mention in (it for it, member in uses.mentions.items() if not member):
        advice = "Copy it into the project, and migrate again"
        yield module.manual(mention.node, f"`{mention.name}` has no replacement. {advice}")


def _edits(uses: Uses, module: Module) -> Iterator[Part]:
    members = {it.node: member for it, member in uses.imports.items()}
    for statement, _ in module.flow.imports:
        aliases: list[ast.alias] = [alias for alias in statement.names if alias in members]
        targets = {
            it: f"{SUPPORT_PACKAGE}.{members[it]}" if members[it] else None for it in aliases
        }
        yield module.redirect_import(statement, targets) if targets else None
    yield needs_support(*filter(None, members.values()))
    for mention, member in uses.mentions.items():
        text, fix = use_support(module, member, mention.node)
        yield module.replace(mention.node, text), fix
