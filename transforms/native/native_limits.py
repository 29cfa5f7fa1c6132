from collections.abc import Iterator

from tfcodemod.api import Finding, Module, Reference, rule
from tfcodemod.names.dotted import SUPPORT_PACKAGE, longest_prefix

from ._limits import REFUSED


@rule("native-limits", references={*REFUSED, SUPPORT_PACKAGE})
def refuse_what_needs_a_graph(reference: Reference, module: Module) -> Iterator[Finding]:
    """Estimators, queues, loops that own a session and stored graphs keep a program on `compat`."""
    known = longest_prefix(reference.meaning, REFUSED)
    if known and not reference.is_import:
        yield module.manual(reference.node, REFUSED[known])
