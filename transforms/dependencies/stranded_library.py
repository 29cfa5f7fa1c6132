import ast
import re
from collections.abc import Iterator

from tfcodemod.analysis.flow.guards import is_guard
from tfcodemod.analysis.project.sign import Sign
from tfcodemod.api import Era, Finding, Module, Reference, rule
from tfcodemod.names.dotted import longest_prefix

from ..compat.libraries._addons import ADDONS, uses_in
from ..python._age import is_old
from ._held_back import is_held_back, is_listed
from ._stranded import Library, libraries

_VENDORED = re.compile(r"(?i)_?(vendor(ed)?|third_?party|extern(als?)?|libs?|deps)")
_ASKS_FIRST = r"(?i)TYPE_CHECKING|backend|available|installed|find_spec|\b_*ha(s|ve)_"
_GIVES_UP = re.compile(r"raise\b|(sys\.)?exit\(|quit\(")


@rule("stranded-library", references=libraries())
def report_the_import(reference: Reference, module: Module) -> Iterator[Finding]:
    """Reports a library that cannot work on the current stack, and says what to use in its place.

    An optional import is left alone, and so is a library that the project is or has a copy of.
    """
    if not reference.is_import:
        return
    name = reference.name.partition(".")[0]
    statement, library = module.statement_of(reference.node), libraries()[name]
    is_repeated = isinstance(statement, ast.ImportFrom) and statement.names[0] is not reference.node
    if is_repeated or _is_optional(module, statement, name) or _has_copy(module, name):
        return
    if name == ADDONS and uses_in(module).can_be_replaced:
        return
    if library.works_with:
        if is_old(module) and not _gets_its_pin(module, library):
            yield module.manual(reference.node, library.message)
    elif not library.only:
        yield module.manual(reference.node, library.message)
    elif old_name := _old_name(module, name, library):
        yield module.manual(reference.node, library.message, evidence=f"it uses `{old_name}`")
    elif library.works_from and module.facts.signs & Sign.TF1_NAME and module.era.is_tf1:
        evidence = "it is used beside TensorFlow 1"
        yield module.manual(reference.node, library.message, evidence=evidence, lingers=True)


def _gets_its_pin(module: Module, library: Library) -> bool:
    from ._versions import table  # `packaging` is slow to import.

    is_legacy = module.era.is_tf1 or module.era is Era.TF2_KERAS2
    is_added = is_legacy and library.package in table()["need"]
    return is_held_back(module, library.works_with) or (
        is_added and is_listed(module, library.package)
    )


def _old_name(module: Module, name: str, library: Library) -> str | None:
    old = {f"{name}.{member}" for member in library.only.split()}
    used = (found for found in module.references if not module.is_guarded(found.node))
    return next(filter(None, (longest_prefix(found.name, old) for found in used)), None)


def _is_optional(module: Module, statement: ast.stmt, name: str) -> bool:
    for above in module.ancestors(statement):
        match above:
            case ast.If(test):
                asks = re.search(f"{_ASKS_FIRST}|{name}", module.text_of(test))
                if asks or is_guard(above, module.tree):
                    return True
            case ast.Try(handlers=handlers) if is_guard(above, module.tree):
                if not all(_GIVES_UP.match(module.text_of(one.body[-1])) for one in handlers):
                    return True
            case ast.With([item, *_]) if "suppress(" in module.text_of(item.context_expr):
                return True
    return False


def _has_copy(module: Module, name: str) -> bool:
    for path in module.project.files_named("__init__.py"):
        folder, _, package = path.removesuffix("/__init__.py").rpartition("/")
        is_on_top = not module.project.modules.is_package(folder)
        if package == name and (is_on_top or _VENDORED.fullmatch(folder.rpartition("/")[2])):
            return True
    return False
