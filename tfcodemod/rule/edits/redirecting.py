"""The import rewriter: points the items of an import statement elsewhere, or takes them out."""

import ast
import dataclasses
import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from tfcodemod.analysis.flow.scopes import alias_name
from tfcodemod.analysis.flow.statements import Import
from tfcodemod.rule.finding import Finding, Grade
from tfcodemod.rule.fix import Fix, Part

if TYPE_CHECKING:
    from tfcodemod.rule.module import Module

_NO_CODE = re.compile(r"(?:\s|pass\b|#.*)*")


class ImportItem(NamedTuple):
    """`from source import name as local`. Without a source, `import name as local`."""

    source: str
    name: str
    local: str = ""

    @staticmethod
    def of(dotted: str, local: str) -> "ImportItem":
        """The item that binds `local` to a full name, or to one that starts with dots."""
        source, dot, name = dotted.rpartition(".")
        return ImportItem(source if source.strip(".") else source + dot, name, local)

    @property
    def text(self) -> str:
        return self.name if self.local in ("", self.name) else f"{self.name} as {self.local}"

    @property
    def line(self) -> str:
        return f"from {self.source} import {self.text}" if self.source else f"import {self.text}"


# What takes an item's place: the full name that it is to bind, another item, whole statements
# or, for None, nothing.
Target = str | ImportItem | list[str] | None


def redirect_import(
    statement: Import, targets: Mapping[ast.alias, Target], module: "Module"
) -> Fix:
    """Items stay in the statement where they can. The rest follow it, with its pragmas."""
    new = {
        alias: ImportItem.of(target, alias_name(alias)) if isinstance(target, str) else target
        for alias, target in targets.items()
    }
    return Fix.of(_edits(statement, new, module))


def _edits(
    statement: Import, targets: Mapping[ast.alias, ImportItem | list[str] | None], module: "Module"
) -> Iterator[Part]:
    items = {alias: target for alias, target in targets.items() if isinstance(target, ImportItem)}
    source = _source_of(statement)
    if len(targets) == len(statement.names):
        first = next((item.source for item in items.values() if item.source), "")
        if isinstance(statement, ast.ImportFrom) and first not in ("", source):
            source = first
            yield module.replace(module.source_span(statement), source)
    in_place = {alias: item for alias, item in items.items() if item.source == source}
    for alias, item in in_place.items():
        yield module.replace(alias, item.text) if item.text != module.text_of(alias) else None
    leaving = [alias for alias in statement.names if alias in targets and alias not in in_place]
    lines = _lines([targets[alias] for alias in leaving])
    if len(leaving) < len(statement.names):
        yield module.remove_items(statement.names, leaving)
    elif lines:
        yield module.replace(statement, lines.pop(0))
    else:
        yield module.remove_statement(statement)
    if lines:
        pragmas = module.pragmas_of(statement)
        yield module.lines_after(statement, *(line + pragmas for line in lines))


def _source_of(statement: Import) -> str:
    return (
        ""
        if isinstance(statement, ast.Import)
        else "." * statement.level + (statement.module or "")
    )


def _lines(targets: list[ImportItem | list[str] | None]) -> list[str]:
    """Items from one source share a line."""
    lines: dict[str, str] = {}
    for target in targets:
        if not isinstance(target, ImportItem):
            lines.update({line: line for line in target or ()})
        elif target.source in lines:
            lines[target.source] += f", {target.text}"
        else:
            lines[target.source or target.line] = target.line
    return list(lines.values())


def sparing_lent_names(findings: list[Finding], module: "Module") -> list[Finding]:
    """Whatever the rule, a fix that deletes an import that another module relies on is manual."""
    return [
        dataclasses.replace(
            finding,
            grade=Grade.MANUAL,
            fix=None,
            message=f"{finding.message}. Another module takes `{name}` from here: change both",
        )
        if finding.fix and (name := _lent_name_lost(finding.fix, module))
        else finding
        for finding in findings
    ]


def _lent_name_lost(fix: Fix, module: "Module") -> str | None:
    for edit in fix.edits:
        if edit.path == module.path and edit.start < edit.end and _NO_CODE.fullmatch(edit.text):
            for name in module.only_imports_between(edit.start, edit.end):
                written = (other.text for other in (*fix.edits, *(new.edit for new in fix.imports)))
                is_bound_anew = name in re.findall(r"\w+", re.sub("#.*", "", "\n".join(written)))
                if not is_bound_anew and module.project.modules.is_borrowed(module.path, name):
                    return name
    return None
