from collections.abc import Iterator

from tfcodemod.api import Finding, Module, Reference, rule
from tfcodemod.names.dotted import SUPPORT_PACKAGE, longest_prefix

from ._limits import REFUSED, THREADS


@rule("native-limits", references={*REFUSED, *THREADS, SUPPORT_PACKAGE})
def refuse_what_needs_a_graph(reference: Reference, module: Module) -> Iterator[Finding]:
    """Estimators, queues, threads and stored graphs keep a program on `compat`."""
    if reference.is_import:
        return
    if known := longest_prefix(reference.meaning, REFUSED):
        yield module.manual(reference.node, REFUSED[known])
    elif reference.name.startswith(THREADS):
        message = (
            "threads may share the session, in an order that cannot be told: run the model in one"
        )
        yield module.manual(reference.node, message)
