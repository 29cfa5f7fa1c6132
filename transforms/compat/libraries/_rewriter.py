"""The findings of the `contrib` rule in one module."""

import ast
import dataclasses
from collections.abc import Iterator, Mapping
from functools import cached_property

from tfcodemod.analysis.flow.scopes import Scope
from tfcodemod.api import Finding, Fix, ImportItem, Module, needs_support
from tfcodemod.names.dotted import SUPPORT_PACKAGE, V1

from ._arguments import renamed_keywords, unsupported_arguments
from ._bindings import PLACEHOLDERS, item_for, rewritten
from ._catalog import Symbol, look_up
from ._escapes import (
    EVERYTHING,
    MENTIONED,
    is_idle,
    members_wanted,
    names_evaluated,
    uses_through_star,
    uses_through_values,
)
from ._uses import Binding, Use

Variable = tuple[Scope, str]


def no_replacement(node: ast.AST, symbol: Symbol, module: Module) -> Finding:
    return module.manual(node, f"{symbol.code} has no replacement. {symbol.replacement.advice}")


class Rewriter:
    def __init__(self, module: Module, bindings: list[Binding], uses: list[Use]) -> None:
        self._module = module
        self._bindings = bindings
        self._uses = uses
        self._bound = {(binding.holder, binding.local): binding for binding in bindings}
        # What the uses of each bound name ask of its new import.
        self._needs: dict[Variable, list[Fix]] = {variable: [] for variable in self._bound}
        self._kept: set[Variable] = set()
        replaced = (binding for binding in bindings if not self._stays(binding))
        self._seen: set[ast.AST] = {part for b in replaced for part in ast.walk(b.node)}
        self._has_escape = False

    def findings(self) -> Iterator[Finding]:
        for use in self._uses:
            self._seen.add(use.anchor)
            yield from self._of_use(use)
        self._note_strays()
        self._note_evaluated()
        by_statement: dict[ast.stmt, list[Binding]] = {}
        for binding in self._bindings:
            by_statement.setdefault(binding.statement, []).append(binding)
        for bindings in by_statement.values():
            yield from self._of_statement(bindings)
        yield from (dataclasses.replace(found, lingers=True) for found in self._of_hidden_uses())

    def _of_hidden_uses(self) -> Iterator[Finding]:
        module = self._module
        uses = list(uses_through_values(module)) if self._has_escape else []
        for binding in self._bindings:
            uses += uses_through_star(binding.symbol, module) if binding.local == "*" else ()
        for use in uses:
            if use.symbol.is_missing:
                yield no_replacement(use.node, use.symbol, module)
            yield from unsupported_arguments(use, module)

    def _of_use(self, use: Use) -> Iterator[Finding]:
        module, symbol = self._module, use.symbol
        if statement := is_idle(use, module):
            message = f"{symbol.code} is gone, and this line only served it"
            yield module.safe(
                use.node, message, module.remove_statement(statement), self._left(use)
            )
        elif symbol.is_missing or (not symbol.member and module.call_of(use.node)):
            self._keep(use, Fix())
            yield no_replacement(use.node, symbol, module)
        else:
            yield from unsupported_arguments(use, module)
            yield from self._replaced(use)

    def _replaced(self, use: Use) -> Iterator[Finding]:
        module, symbol = self._module, use.symbol
        keywords = renamed_keywords(use, module)
        if symbol.member and use.node is use.anchor and self._variable(use.anchor) is None:
            # Another name for the member, which is put right where that name is bound.
            if keywords:
                yield module.safe(use.node, f"{symbol.code} has other keywords now", keywords)
            return
        if symbol.is_core:
            name = symbol.replacement.member
            fix = Fix.of(module.rename(use.node, f"{V1}.{name}"), keywords, self._left(use))
            packages = Fix(packages=symbol.replacement.packages)
            yield module.safe(use.node, f"{symbol.code} is now `tf.{name}`", fix, packages)
            return
        wanted = "" if symbol.member else members_wanted(use.node, module)
        self._has_escape |= bool(wanted)
        message = f"{symbol.code} is now `{SUPPORT_PACKAGE}.{symbol.in_facade}`"
        path = self._path_from_anchor(use)
        if path is None:
            spelled = self._spelled_anew(use, needs_support(symbol.in_facade + wanted))
            yield module.safe(use.node, message, spelled, keywords, self._left(use))
            return
        needs = needs_support(path + wanted)
        if not self._keep(use, needs) or keywords:
            yield module.safe(use.node, message, needs, keywords)

    def _path_from_anchor(self, use: Use) -> str | None:
        """The use's name in the facade that its anchor will stand for, if it works as written."""
        if use.is_direct:
            return None
        start = look_up(use.anchor_name)
        rest = "" if start.member else use.symbol.spelled[len(start.spelled) :]
        reached = start if start.member else look_up(start.namespace.name + rest)
        is_plain = reached.in_facade == use.symbol.in_facade and ".python" not in rest
        return start.in_facade + rest if is_plain else None

    def _spelled_anew(self, use: Use, needs: Fix) -> Fix:
        module, symbol = self._module, use.symbol
        scope, start = module.scope_of(use.node), module.tree.start(use.node)
        binding = self._global_bindings.get(symbol.namespace.facade)
        if (
            binding
            and module.tree.end(binding.statement) < start
            and scope.holder_of(binding.local) is binding.holder
        ):
            self._kept.add((binding.holder, binding.local))
            local, fix = binding.local, Fix(needs=(self._key(binding.statement),))
        else:
            local, fix = module.spell(
                facade := f"{SUPPORT_PACKAGE}.{symbol.namespace.facade}", use.node, facade
            )
        text = ".".join(filter(None, (local, symbol.member)))
        return Fix.of(module.replace(use.node, text), fix, needs)

    @cached_property
    def _global_bindings(self) -> dict[str, Binding]:
        """By facade, the names that stand for it throughout the module."""
        root = self._module.tree.root
        return {
            binding.symbol.in_facade: binding
            for binding in reversed(self._bindings)
            if self._module.parent(binding.statement) is root
            and len(binding.holder.bindings.get(binding.local, ())) == 1
            and not _binds_tensorflow(binding)
        }

    def _variable(self, node: ast.AST) -> Variable | None:
        if not isinstance(node, ast.Name):
            return None
        variable = (self._module.scope_of(node).holder_of(node.id), node.id)
        return variable if variable in self._bound else None

    def _keep(self, use: Use, needs: Fix) -> bool:
        """Notes a use that goes on through its anchor; False unless this module binds that."""
        if use.is_direct or (variable := self._variable(use.anchor)) is None:
            return False
        self._kept.add(variable)
        self._needs[variable].append(needs)
        return True

    def _left(self, use: Use) -> Fix:
        """For the fix of a use that leaves its anchor: the new import waits for that fix."""
        if use.is_direct or (variable := self._variable(use.anchor)) is None:
            return Fix()
        self._needs[variable].append(Fix(needs=(self._key(use.node),)))
        return Fix(provides=(self._key(use.node),))

    def _key(self, node: ast.AST) -> str:
        return f"contrib:{self._module.path}:{self._module.span(node)}"

    def _note_strays(self) -> None:
        """A bound name that is read where it may also hold something else has to stay."""
        names = {local for _, local in self._bound}
        for node in self._module.nodes(ast.Name) if names else ():
            is_read = node.id in names and not isinstance(node.ctx, ast.Store)
            if is_read and node not in self._seen and (variable := self._variable(node)):
                self._escapes(variable, MENTIONED)

    def _note_evaluated(self) -> None:
        names = names_evaluated(self._module) if self._bound else ()
        for variable in self._bound:
            if variable[1] in names:
                self._escapes(variable, EVERYTHING)

    def _escapes(self, variable: Variable, wanted: str) -> None:
        symbol = self._bound[variable].symbol
        self._kept.add(variable)
        if not (symbol.member or symbol.is_missing):
            self._has_escape = True
            self._needs[variable].append(needs_support(symbol.in_facade + wanted))

    def _of_statement(self, bindings: list[Binding]) -> Iterator[Finding]:
        module, statement = self._module, bindings[0].statement
        items: dict[ast.AST, ImportItem | None] = {}
        parts: list[Fix] = []
        for binding in bindings:
            symbol, is_needed = binding.symbol, self._is_needed(binding)
            if self._stays(binding):
                yield no_replacement(binding.node, symbol, module)
                continue
            items[binding.node] = item_for(binding) if is_needed else None
            parts += self._needs[binding.holder, binding.local]
            if is_needed and symbol.is_missing:
                yield no_replacement(binding.node, symbol, module)
                parts.append(needs_support(PLACEHOLDERS))
            elif is_needed:
                parts.append(needs_support(symbol.in_facade + MENTIONED * (binding.local == "*")))
        if not items:
            return
        yield module.safe(
            statement,
            _message([each for each in bindings if each.node in items], items),
            self._edits(bindings[0], items),
            parts,
            Fix(provides=(self._key(statement),)),
        )

    def _stays(self, binding: Binding) -> bool:
        """A placeholder would let a `try` succeed, and cannot stand for a star."""
        module, statement = self._module, binding.statement
        is_probed = isinstance(module.parent(statement), ast.Try) and module.is_guarded(statement)
        return binding.symbol.is_missing and (is_probed or binding.local == "*")

    def _is_needed(self, binding: Binding) -> bool:
        module = self._module
        if _binds_tensorflow(binding):
            return False
        if binding.local == "*" or (binding.holder, binding.local) in self._kept:
            return True
        if binding.holder is module.flow.module_scope:
            return module.is_exported(binding.local)
        return isinstance(binding.holder.node, ast.ClassDef)

    def _edits(self, binding: Binding, items: dict[ast.AST, ImportItem | None]) -> Fix:
        module = self._module
        if _binds_tensorflow(binding) and self._is_only_tensorflow(binding):
            name = f"{V1} as tensorflow" if module.facts.on_v1 else "tensorflow"
            return Fix.of(
                module.replace(binding.node, name), Fix(provides=(module.imports.v1_key,))
            )
        return Fix.of(rewritten(binding.statement, items, module))

    def _is_only_tensorflow(self, binding: Binding) -> bool:
        """Whether code reads the name `tensorflow`, and only such imports as this one bind it."""
        module = self._module
        others = len(binding.holder.bindings["tensorflow"]) - sum(
            map(_binds_tensorflow, self._bindings)
        )
        return not others and any(node.id == "tensorflow" for node in module.nodes(ast.Name))


def _message(bindings: list[Binding], items: Mapping[ast.AST, ImportItem | None]) -> str:
    symbols = [binding.symbol for binding in bindings if items[binding.node]]
    if not symbols:
        return f"{bindings[0].symbol.code} is gone, and nothing needs its name any more"
    if all(symbol.is_missing for symbol in symbols):
        return f"{symbols[0].code} is now a placeholder, so that this module can be imported"
    first = next(symbol for symbol in symbols if not symbol.is_missing)
    return f"{first.code} now comes from `{SUPPORT_PACKAGE}`"


def _binds_tensorflow(binding: Binding) -> bool:
    """`import tensorflow.contrib.slim` binds `tensorflow`."""
    is_plain = isinstance(binding.node, ast.alias) and not binding.node.asname
    return is_plain and isinstance(binding.statement, ast.Import)
