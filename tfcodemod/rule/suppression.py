"""`# tfcodemod: ignore[RULE]` and `# tfcodemod: skip-file`."""

import ast
import re
from collections.abc import Iterator

from tfcodemod.rule.document import Document
from tfcodemod.rule.edits.layout import PythonDocument
from tfcodemod.rule.finding import Finding
from tfcodemod.syntax.walk import statements

_DIRECTIVE = re.compile(r"(?:#|//)\s*tfcodemod:\s*(skip-file|ignore)\b(?:\s*\[([^\]\n]*)\])?")
_EVERY_RULE = "*"


class Suppressions:
    """A comment silences the statement that it is in, or stands alone above."""

    def __init__(self, document: Document) -> None:
        self.skips_file = False
        self._rules_by_line: dict[int, set[str]] = {}
        self._document = document
        if "tfcodemod:" not in document.text:
            return
        for offset, directive in _directives(document):
            self.skips_file |= directive[1] == "skip-file"
            names = {name.strip() for name in (directive[2] or _EVERY_RULE).split(",")}
            line_start = document.text.rfind("\n", 0, offset) + 1
            is_alone = not document.text[line_start:offset].strip()
            target = document.text.find("\n", offset) + 1 if is_alone else offset
            self._rules_by_line.setdefault(self._line(target), set()).update(names)
        if isinstance(document, PythonDocument):
            for statement in statements(document.tree.root):
                lines = _own_lines(statement)
                names = set().union(*(self._rules_by_line.get(line, ()) for line in lines))
                self._rules_by_line.update(dict.fromkeys(lines, names) if names else {})

    def silences(self, finding: Finding) -> bool:
        names = (
            self._rules_by_line.get(self._line(finding.start), ()) if self._rules_by_line else ()
        )
        return self.skips_file or finding.rule in names or _EVERY_RULE in names

    def _line(self, offset: int) -> int:
        if isinstance(self._document, PythonDocument):
            return self._document.tree.lines.number(offset)
        return self._document.source.place(offset).line


def _directives(document: Document) -> Iterator[tuple[int, re.Match[str]]]:
    if not isinstance(document, PythonDocument):
        yield from ((found.start(), found) for found in _DIRECTIVE.finditer(document.text))
        return
    for comment in document.tree.comments():
        yield from ((comment.offset, found) for found in _DIRECTIVE.finditer(comment.text))


def _own_lines(statement: ast.stmt) -> range:
    """Of a compound statement, only its head."""
    first = min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))
    body = getattr(statement, "body", None)
    if not body:
        is_match = isinstance(statement, ast.Match)
        return range(first, (first if is_match else statement.end_lineno or first) + 1)
    return range(first, max(body[0].lineno, statement.lineno + 1))
