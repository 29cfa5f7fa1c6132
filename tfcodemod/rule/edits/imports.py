"""The import manager: finds a way to write a name, and places the import where there is none."""

import ast
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from tfcodemod.analysis.flow.scopes import alias_name
from tfcodemod.analysis.flow.statements import Import, imported_name
from tfcodemod.analysis.flow.terms import UNBOUND
from tfcodemod.names.dotted import (
    V1,
    V2,
    canonical,
    is_bare,
    is_under,
    last_part,
    loads_tensorflow,
)
from tfcodemod.rule.edits.redirecting import ImportItem
from tfcodemod.rule.fix import Fix
from tfcodemod.source.edit import Edit

if TYPE_CHECKING:
    from tfcodemod.rule.module import Module

_USUAL_NAMES = {"tensorflow": "tf", V1: "tf", "numpy": "np", "pandas": "pd"}


class Spelling(NamedTuple):
    text: str
    fix: Fix = Fix()


def _length(spelling: Spelling) -> int:
    return spelling.text.count(".")


class ImportManager:
    def __init__(self, module: "Module") -> None:
        self._module = module

    @property
    def v1_key(self) -> str:
        """What the fix that moves the module's imports to `compat.v1` provides."""
        return f"compat-v1:{self._module.path}"

    def spell(self, name: str, at: ast.AST, imported: str | None = None) -> Spelling:
        offset = self._module.span(at)[0]
        ways = [
            way for visible in self._visible(at, offset) if (way := self._through(name, *visible))
        ]
        if imported and imported.count(".") and not is_under(imported, "tensorflow"):
            # `import scipy` does not bring `scipy.ndimage`.
            ways = [
                way for way in ways if way.text.count(".") <= name.count(".") - imported.count(".")
            ]
        if ways:
            return min(ways, key=_length)
        on_v1 = is_under(name, V1) and self._module.facts.on_v1
        imported = imported or (V1 if on_v1 else name.partition(".")[0])
        local, fix = self.add(imported, at)
        return Spelling(local + name[len(imported) :], fix)

    def spell_after(self, name: str, statement: ast.stmt) -> Spelling:
        """For a new line after `statement`, which may be the very import that it goes through."""
        end = self._module.tree.end(statement)
        ways = (self._through(name, *visible) for visible in self._visible(statement, end))
        return min(filter(None, ways), key=_length, default=None) or self.spell(name, statement)

    def add(self, imported: str, at: ast.AST, local: str | None = None) -> Spelling:
        """Imports a module, or a module's member, under a name that is free in this file."""
        local = self.free_name(local or _USUAL_NAMES.get(imported, last_part(imported)))
        item = (
            ImportItem("", imported, local)
            if imported in _USUAL_NAMES
            else ImportItem.of(imported, local)
        )
        return Spelling(local, self.add_statement(item.line, at, loads_tensorflow(imported)))

    def add_statement(self, statement: str, at: ast.AST, needs_tensorflow: bool = False) -> Fix:
        """Places an import for use at `at`; after TensorFlow's own, if it would import that."""
        module = self._module
        anchor = self._anchor(at, needs_tensorflow)
        if anchor is None:
            block, edit = 0, self._at_top(statement)
        else:
            parent = module.parents[anchor]
            block = 0 if isinstance(parent, ast.Module) else module.span(parent)[0] + 1
            edit = module.lines_after(anchor, statement)
        return Fix.once(f"{block}:{statement}", edit)

    def free_name(self, wanted: str) -> str:
        while wanted in self._module.names_in_use:
            wanted += "_"
        return wanted

    def imports_tensorflow(self, statement: Import) -> bool:
        names = (imported_name(statement, alias) for alias in statement.names)
        index, path = self._module.project.modules, self._module.path
        return any(loads_tensorflow(name) and not index.imported(path, name) for name in names)

    def _visible(self, at: ast.AST, offset: int) -> Iterator[tuple[str, str, str]]:
        """Each imported name that works at `at`: its target, and the module that imports that."""
        module, flow = self._module, self._module.flow
        scope = module.scope_of(at)
        candidates = dict.fromkeys(_USUAL_NAMES.values(), False)
        for statement, holder in flow.imports:
            is_later = holder is scope and module.tree.end(statement) > offset
            for local in map(alias_name, statement.names) if not is_later else ():
                if scope.holder_of(local) is holder and self._always_runs_for(statement, at):
                    candidates[local] = True
        while isinstance(at, ast.Attribute):
            at = at.value
        if isinstance(at, ast.Name) and module.name_of(at) == "tensorflow":
            candidates[at.id] = True  # It is in use here, wherever it is imported.
        for local, is_imported in candidates.items():
            holder = scope.holder_of(local)
            if is_imported and local != "*":
                dotted = flow.dotted(flow.union(holder.bindings.get(local, [])))
            else:
                is_starred = local not in holder.local_names and local in self._module.names_in_use
                dotted = UNBOUND + local if is_starred else None
            target = module.project.modules.resolve(module.path, dotted) if dotted else None
            if target and target.module is None:
                yield local, ".".join(target.parts), target.via

    def _always_runs_for(self, statement: Import, at: ast.AST) -> bool:
        parent = self._module.parents[statement]
        if isinstance(parent, ast.If) and not self._module.is_guarded(statement):
            return parent in self._module.ancestors(at) or parent is at
        return True

    def _through(self, name: str, local: str, target: str, via: str) -> Spelling | None:
        """`name`, written through the imported `local`, which stands for `target`."""
        if not is_under(name, "tensorflow") or canonical(target) != "tensorflow":
            is_moving = is_under(target, "tensorflow") and self._module.project.facts[via].on_v1
            is_usable = is_under(name, target) and not (is_moving and is_bare(target))
            return Spelling(local + name[len(target) :]) if is_usable else None
        becomes_v1 = is_bare(target) and self._module.project.facts[via].on_v1
        if is_under(name, V1) and becomes_v1 and via == self._module.path:
            return Spelling(local + name[len(V1) :], Fix(needs=(self.v1_key,)))
        if is_under(name, target) and not is_bare(target):
            return Spelling(local + name[len(target) :])
        if is_under(name, V2) and is_bare(target) and not becomes_v1:
            return Spelling(local + name[len(V2) :])
        return Spelling(local + name.removeprefix("tensorflow"))

    def _anchor(self, at: ast.AST, needs_tensorflow: bool) -> ast.stmt | None:
        """The import statement, or guarded block of them, that a new import follows."""
        module = self._module
        start, scope = module.span(at)[0], module.scope_of(at)
        around = set(module.ancestors(at))
        earlier, later = [], []
        for statement, holder in module.flow.imports:
            top = next(
                node
                for node in (statement, *module.ancestors(statement))
                if module.parents[node] is holder.node or module.parents[node] in around
            )
            is_tensorflow = needs_tensorflow and self.imports_tensorflow(statement)
            is_global = holder is module.flow.module_scope
            if not isinstance(top, ast.stmt) or not (is_global or holder.node in around):
                continue
            if module.tree.start(statement) <= start and top not in around:
                if is_tensorflow or (top is statement and module.parents[top] is module.tree.root):
                    earlier.append((module.tree.start(top), is_tensorflow, top))
            elif is_tensorflow and is_global and scope.function and top not in around:
                later.append(top)
        earlier.sort(key=lambda found: found[0])
        with_tensorflow = [top for _, is_tensorflow, top in earlier if is_tensorflow]
        if with_tensorflow or later:
            return with_tensorflow[-1] if with_tensorflow else later[0]
        if needs_tensorflow:
            return earlier[-1][2] if earlier else None
        return self._end_of_first_run([top for *_, top in earlier])

    def _end_of_first_run(self, imports: list[ast.stmt]) -> ast.stmt | None:
        body = self._module.tree.root.body
        if not imports:
            return None
        position = body.index(imports[0])
        run = [one for one, other in zip(imports, body[position:], strict=False) if one is other]
        return run[-1]

    def _at_top(self, statement: str) -> Edit:
        module = self._module
        body = module.tree.root.body
        if ast.get_docstring(module.tree.root, clean=False) is not None:
            return module.lines_after(body[0], statement)
        return module.lines_before(body[0], statement)
