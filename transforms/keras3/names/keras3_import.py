import ast
from collections.abc import Iterator

from tfcodemod.analysis.flow.scopes import alias_name
from tfcodemod.analysis.flow.statements import Import
from tfcodemod.api import Finding, Fix, ImportItem, Module, Part, Reference, rule
from tfcodemod.names.dotted import SUPPORT_PACKAGE, canonical, is_under

from .._spelling import from_root, is_passed_on
from ._successors import is_of_keras, successor_of
from .session_settings import is_session_set_up

_PREPROCESSING = "keras.preprocessing"


@rule("keras3-import", nodes={ast.Module})
def import_keras_3(_: ast.Module, module: Module) -> Iterator[Finding]:
    """Every way to Keras 2 becomes `keras`, and a name that has moved is taken from its new place.

    What only `tensorflow.keras` still has, such as `Tokenizer`, comes from there.
    """
    references = [
        it
        for it in module.references
        if is_of_keras(it.spelled) and (it.is_import or not is_session_set_up(it.node, module))
    ]
    moves = _Moves(module, references)
    edits = [moves.of_import(statement) for statement, _ in module.flow.imports]
    edits += [moves.of_mention(it) for it in references if not it.is_import]
    if (fix := Fix.of(edits)).edits:
        first = min(fix.edits, key=lambda edit: edit.start)
        yield module.safe((first.start, first.end), "this is now Keras 3", fix)


class _Moves:
    def __init__(self, module: Module, references: list[Reference]) -> None:
        self._module = module
        self._tied = [it.name for it in references if is_under(successor_of(it.name), "tensorflow")]

    def _target(self, name: str) -> str:
        """What a variable that holds `name` is to hold."""
        if is_under(name, _PREPROCESSING) and any(is_under(it, name) for it in self._tied):
            return f"tensorflow.{name}"
        return successor_of(name)

    def of_import(self, statement: Import) -> Part:
        module = self._module
        targets: dict[ast.alias, ImportItem] = {}
        for alias in statement.names:
            reference = module.reference(alias)
            if reference and is_of_keras(reference.spelled) and not is_passed_on(alias, module):
                item = self._item(statement, alias, reference)
                source = getattr(statement, "module", "")
                if item and (item.source, item.text) != (source, module.text_of(alias)):
                    targets[alias] = item
        return module.redirect_import(statement, targets) if targets else None

    def _item(self, statement: Import, alias: ast.alias, found: Reference) -> ImportItem | None:
        if alias.name == "*":
            name = found.name.removesuffix(".*")
            is_tied = is_under(name, _PREPROCESSING)
            return ImportItem(f"tensorflow.{name}" if is_tied else self._target(name), "*")
        target, local = self._target(found.name), alias_name(alias)
        if target == found.spelled or is_under(target, SUPPORT_PACKAGE):
            return None
        if isinstance(statement, ast.Import) and not alias.asname:
            return ImportItem("", "tensorflow" if local == "tensorflow" else "keras")
        is_module = isinstance(statement, ast.Import) and target == found.name
        return ImportItem("", target, local) if is_module else ImportItem.of(target, local)

    def of_mention(self, reference: Reference) -> Part:
        module, node = self._module, reference.node
        assert isinstance(node, ast.expr)
        wanted, root, base = self._target(reference.name), node, reference.spelled
        while isinstance(root, ast.Attribute):
            root, base = root.value, base.rpartition(".")[0]
        name = getattr(root, "id", "")
        is_bound = name in module.scope_of(root).holder_of(name).local_names
        held = base
        if is_of_keras(base):
            held = self._target(canonical(base))
            if not is_bound and held != canonical(base):
                held = ""  # It comes from a star, which no longer brings it.
        if held + reference.spelled[len(base) :] == wanted and name != "tf_keras":
            return None
        if is_under(wanted, SUPPORT_PACKAGE):
            return None
        text, fix = from_root(module, wanted, node)
        if name == "tf_keras" and is_under(wanted, "keras"):
            text, fix = wanted, Fix()
        return Fix.of(module.replace(node, text), fix) if text != module.text_of(node) else None
