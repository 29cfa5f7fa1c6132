"""The edits that take one module's imports and names from an old Keras to tf-keras."""

import ast
import re
from collections.abc import Iterator
from functools import cached_property

from tfcodemod.analysis.flow.scopes import alias_name
from tfcodemod.analysis.flow.statements import Import, imported_name
from tfcodemod.analysis.flow.terms import UNBOUND
from tfcodemod.api import (
    Finding,
    Fix,
    ImportItem,
    Module,
    Part,
    Reference,
    needs_support,
    use_support,
)
from tfcodemod.names.dotted import SUPPORT_PACKAGE, V1, canonical, is_bare, is_under, last_part
from tfcodemod.names.keras import starred_name

from ...normalise._import_edits import redirected
from ._successors import V2_KERAS, Origin, Successor, advice_on, keras_name, successor_of

MISSING = f"{SUPPORT_PACKAGE}.keras_missing"
# What support modules import, apart from TensorFlow.
PACKAGES = {"keras_yaml": ("pyyaml",)}
_APPLICATIONS = "keras_applications"
# Keras 2.2 took this function away, and left a module of the same name.
_MERGE, _MERGE_FUNCTION = "keras.layers.merge", "keras.legacy.layers.merge"


def gone(node: ast.AST, name: str, module: Module, lingers: bool = False) -> Finding:
    member = last_part(name)
    message = f"`{member}` is not in tf-keras. {advice_on(member)}"
    return module.manual(node, message, lingers=lingers)


class Renaming:
    """Each import binds its successor. A use changes only where that does not lead to its own."""

    def __init__(self, module: Module, origin: Origin) -> None:
        self._module = module
        self._origin = origin
        self.edits: list[tuple[ast.AST, Fix]] = []
        self.left: list[Finding] = []
        for statement, _ in module.flow.imports:
            self._add(statement, self._of_import(statement))
        for reference in module.references:
            if isinstance(reference.node, ast.expr) and (
                self._stars or keras_name(reference.spelled)
            ):
                self._add(reference.node, self._of_use(reference.node, reference))

    def _add(self, node: ast.AST, parts: Iterator[Part]) -> None:
        fix = Fix.of(parts)
        if fix.edits or fix.imports:
            self.edits.append((node, fix))

    def _successor(self, spelled: str, is_called: bool = False) -> Successor:
        is_merge = is_called and keras_name(spelled) == _MERGE
        return successor_of(_MERGE_FUNCTION if is_merge else spelled, self._origin)

    def _stays(self, spelled: str) -> bool:
        return is_under(spelled, _APPLICATIONS) and self._needs_applications

    @cached_property
    def _needs_applications(self) -> bool:
        """That package still installs, and works on the Keras that its caller passes to it."""
        module = self._module
        references = [one for one in module.references if is_under(one.spelled, _APPLICATIONS)]
        calls = filter(None, (module.call_of(one.node) for one in references))
        return any(
            keyword.arg in (None, "backend") for call in calls for keyword in call.node.keywords
        ) or not all(self._successor(one.spelled.removesuffix(".*")).target for one in references)

    def _report(self, node: ast.AST, spelled: str, successor: Successor) -> None:
        module, name = self._module, spelled.rsplit(".", successor.rest)[0]
        tests = (up.test for up in module.ancestors(node) if isinstance(up, ast.If | ast.IfExp))
        probe = re.compile(rf"hasattr\(.*\b{last_part(name)}\b")
        if module.is_guarded(node) or any(probe.search(module.text_of(test)) for test in tests):
            return
        # In a module that is no longer Keras's, a later run would not know the name.
        is_hidden = not keras_name(self._successor(name.rpartition(".")[0]).target)
        self.left.append(gone(node, name, module, is_hidden and isinstance(node, ast.Attribute)))

    def _of_import(self, statement: Import) -> Iterator[Part]:
        module = self._module
        targets: dict[ast.alias, str | None] = {}
        for alias in statement.names:
            spelled = imported_name(statement, alias).removesuffix(".*")
            if not keras_name(spelled) or module.project.modules.imported(module.path, spelled):
                continue
            if self._stays(spelled):
                continue
            if isinstance(statement, ast.Import):
                yield self._of_module_import(statement, alias)
                continue
            reads = self._reads.get(alias_name(alias), [])
            successor = self._successor(spelled, any(map(module.call_of, reads)))
            if successor.target:
                if not _is_same(successor.target, spelled):
                    targets[alias] = successor.target
            elif not module.is_guarded(statement):
                is_needed = reads or alias.name == "*" or module.is_exported(alias_name(alias))
                if is_needed:
                    self._report(alias, spelled, successor)
                # A placeholder lets the rest run. Many such names are only used on Theano.
                if alias.name != "*":
                    targets[alias] = f"{MISSING}.{alias.name}" if is_needed else None
        yield redirected(statement, targets, module) if targets else None

    def _of_module_import(self, statement: ast.Import, alias: ast.alias) -> Part:
        module, local = self._module, alias_name(alias)
        successor = self._successor(alias.name if alias.asname or local == "tensorflow" else local)
        if not successor.target:
            self._report(alias, alias.name, successor)
        if not successor.target or _is_same(successor.target, alias.name):
            return None
        target = successor.target
        if local == "tensorflow" and not alias.asname:
            target = V1 if module.facts.on_v1 else local
        elif local == target:
            return None
        if not alias.asname and len(statement.names) == 1 and self._is_repeated(statement, local):
            return module.remove_statement(statement)
        item = ImportItem("", target, local)
        return module.redirect_import(statement, {alias: item}), _support_for(target)

    def _is_repeated(self, statement: ast.Import, local: str) -> bool:
        """As `import keras.backend` is after `import keras`: both bind `keras`."""
        block = self._module.block_of(statement)
        return statement.names[0].name != local and any(
            alias_name(alias) == local and not alias.asname
            for earlier in block[: block.index(statement)]
            if isinstance(earlier, ast.Import)
            for alias in earlier.names
        )

    def _of_use(self, node: ast.expr, reference: Reference) -> Iterator[Part]:
        module, chain = self._module, [node]
        while isinstance(last := chain[-1], ast.Attribute) and module.reference(last.value):
            chain.append(last.value)
        root, base = chain[-1], reference.spelled.rsplit(".", len(chain) - 1)[0]
        if isinstance(root, ast.Name) and self._stars and self._is_unbound(root):
            if not starred_name(self._stars, root.id):
                return
            yield self._import_for_starred(root, base)
        if not keras_name(reference.spelled) or self._stays(reference.spelled):
            return
        successor = self._successor(reference.spelled, bool(module.call_of(node)))
        if successor.rest >= len(chain) - 1:
            return  # what bound the first name has all that changes
        part = chain[successor.rest]
        if not successor.target:
            self._report(part, reference.spelled, successor)
        elif bound := self._bound(base, reference):
            yield self._respelled(part, root, bound, successor.target)

    def _bound(self, base: str, reference: Reference) -> str:
        """What the first name of a chain stands for, once all imports are migrated."""
        if keras_name(base):
            return self._successor(base).target
        return V1 + base.removeprefix("tensorflow") if reference.on_v1 and is_bare(base) else base

    def _respelled(self, part: ast.expr, root: ast.expr, bound: str, target: str) -> Part:
        module = self._module
        if is_under(target, bound):
            span = module.tree.outer_span(root)[1], module.tree.end(part)
            old, new = "".join(module.text_of(span).replace("\\", "").split()), target[len(bound) :]
            if _is_same(bound + new, bound + old.replace(")", "")):
                return None
            whole = module.replace(part, module.text_of(root) + new)  # with parentheses inside it
            return whole if ")" in old else module.replace(span, new), _support_for(target)
        if is_under(target, SUPPORT_PACKAGE):
            text, fix = use_support(module, target.partition(".")[2], part)
            fix = Fix.of(fix, _support_for(target))
        elif target.endswith(".__version__") or not keras_name(target):
            text, fix = module.spell(target, part)
        else:
            text, fix = module.imports.add(target, part)
        return module.replace(part, text), fix

    def _is_unbound(self, name: ast.Name) -> bool:
        flow = self._module.flow
        if not (flow.dotted(flow.term_of[name]) or "").startswith(UNBOUND):
            return False
        return not self._module.project.modules.star_source(self._module.path, name.id)

    def _import_for_starred(self, name: ast.Name, spelled: str) -> Part:
        """Old Keras's `import *` gave more than tf-keras's does, even `np` and `K`."""
        target = V1 if spelled == "tensorflow" else spelled
        if keras_name(spelled):
            successor = self._successor(spelled, bool(self._module.call_of(name)))
            if not (target := successor.target):
                self._report(name, spelled, successor)
                return None
        if any(f"{self._successor(star).target}.{name.id}" == target for star in self._stars):
            return None
        parent, _, last = target.rpartition(".")
        is_module = not parent or target == V1
        line = f"import {target}" if is_module else f"from {parent} import {last}"
        line += "" if last_part(target) == name.id else f" as {name.id}"
        is_late = canonical(target) != "numpy"
        return self._module.imports.add_statement(line, name, is_late), _support_for(target)

    @cached_property
    def _stars(self) -> list[str]:
        stars = self._module.project.modules.library_stars(self._module.path)
        return [star for star, _ in stars if keras_name(star)]

    @cached_property
    def _reads(self) -> dict[str, list[ast.Name]]:
        reads: dict[str, list[ast.Name]] = {}
        for node in self._module.nodes(ast.Name):
            reads.setdefault(node.id, []).append(node)
        return reads


def _is_same(target: str, spelled: str) -> bool:
    """`tf.optimizers` is short for `tf.keras.optimizers`."""
    return target in (spelled, spelled.replace("tensorflow.", f"{V2_KERAS}.", 1))


def _support_for(target: str) -> Fix | None:
    if not is_under(target, SUPPORT_PACKAGE):
        return None
    name = target.partition(".")[2]
    return Fix.of(needs_support(name), Fix(packages=PACKAGES.get(name.partition(".")[0], ())))
