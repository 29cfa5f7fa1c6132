"""Edits that have to fit the layout around them: lines, statements and the items of lists."""

import ast
import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from tfcodemod.analysis.flow.elif_chains import ARMS_VISITED, shortcuts_in
from tfcodemod.rule.document import Document, Span, Where
from tfcodemod.rule.edits.pragmas import ON_THE_NEXT_LINE, split_pragmas
from tfcodemod.rule.fix import Fix
from tfcodemod.source.edit import Edit
from tfcodemod.source.text import Source
from tfcodemod.syntax.limits import MAX_DEPTH
from tfcodemod.syntax.tree import Tree

_RANKS_PER_LEVEL = 10  # leaves a rule room to order its own lines
_REST_OF_LINE = re.compile(r"[ \t\f]*;?[ \t\f]*(#.*)?$", re.MULTILINE)
_SEPARATOR = re.compile(r"[ \t]*;[ \t]*")
_COMMA = re.compile(r"(?:\s|\\|#.*)*,")
_REST_OF_ITEM = re.compile(r"[ \t]*,?[ \t]*(#.*)?\n")
_SOURCE = re.compile(r"from[\s\\]*(.*?)[\s\\]*(?<!\w)import\b", re.DOTALL)
_INDENT = re.compile(r"[ \t\f]*")


class PythonDocument(Document):
    def __init__(self, source: Source, tree: Tree) -> None:
        super().__init__(source)
        self.tree = tree

    def span(self, where: Where) -> Span:
        if isinstance(where, ast.Module):
            return 0, 0
        return self.tree.lines.span(where) if isinstance(where, ast.AST) else where

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        return self.tree.parents

    def parent(self, node: ast.AST) -> ast.AST | None:
        return self.parents.get(node)

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        """Nearest first, without the middle arms of a long `elif` chain."""
        above = self._above
        while node in above:
            node = above[node]
            yield node

    @cached_property
    def _above(self) -> dict[ast.AST, ast.AST]:
        if self.text.count("elif") < ARMS_VISITED:
            return self.parents
        return self.parents | shortcuts_in(self.parents, self.tree)

    def statement_of(self, node: ast.AST) -> ast.stmt:
        if isinstance(node, ast.stmt):
            return node
        return next(above for above in self.ancestors(node) if isinstance(above, ast.stmt))

    def block_of(self, statement: ast.stmt) -> list[ast.stmt]:
        """The statements that `statement` is one of."""
        parent = self.parents[statement]
        blocks = [getattr(parent, name, []) for name in ("finalbody", "orelse", "body")]
        return next(b for b in blocks if b and self.tree.start(b[0]) <= self.tree.start(statement))

    def indent_of(self, node: ast.AST) -> str:
        """For a new line. Where tabs and spaces are mixed, another fix leaves only spaces."""
        indent = self.written_indent(node)
        return indent.expandtabs() if self.tree.mixes_tabs else indent

    def written_indent(self, node: ast.AST) -> str:
        indent = _INDENT.match(self.text, self.tree.line_start(self.tree.start(node)))
        return indent[0] if indent else ""

    def starts_line(self, statement: ast.stmt) -> bool:
        start = self.tree.start(statement)
        return start - self.tree.line_start(start) == len(self.written_indent(statement))

    def end_of_line(self, statement: ast.stmt) -> int | None:
        """After its comment, if it has one. None where another statement follows on the line."""
        rest = _REST_OF_LINE.match(self.text, self.tree.end(statement))
        return rest.end() if rest else None

    def source_span(self, statement: ast.ImportFrom) -> Span:
        """Where the name after `from` stands."""
        written = _SOURCE.match(self.text, self.tree.start(statement))
        assert written
        return written.span(1)

    def lines_before(self, statement: ast.stmt, *lines: str) -> Edit:
        """New simple statements that run just before `statement`."""
        first = next(iter(getattr(statement, "decorator_list", ())), statement)
        start, indent = self.tree.start(first), self.indent_of(first)
        if not self.starts_line(statement):
            return self.insert(start, "".join(f"{line}; " for line in lines if line))
        text = "".join(f"{indent}{line}\n" if line else "\n" for line in lines)
        return self.insert(self.tree.line_start(start), text)

    def lines_after(self, statement: ast.stmt, *lines: str) -> Edit:
        """New simple statements that run just after `statement`."""
        end, indent = self.tree.end(statement), self.indent_of(statement)
        rest = _REST_OF_LINE.match(self.text, end)
        if not (rest and self.starts_line(statement)):
            return self.insert(end, "".join(f"; {line}" for line in lines if line))
        edit = self.insert(rest.end(), "".join(f"\n{indent}{s}" if s else "\n" for s in lines))
        # A block ends where its last statement does, and what follows that has to stay inside.
        depth = sum(1 for _ in self.ancestors(statement))
        return edit._replace(rank=_RANKS_PER_LEVEL * (MAX_DEPTH - depth))

    def pragmas_of(self, statement: ast.stmt) -> str:
        """Its `# noqa` and the like, to end a line that is split off from it."""
        rest = _REST_OF_LINE.match(self.text, self.tree.end(statement))
        pragmas = split_pragmas(rest[1])[1] if rest and rest[1] else ""
        return f"  {pragmas}" if pragmas and self.starts_line(statement) else ""

    def remove_statement(self, statement: ast.stmt) -> Edit:
        """Takes a simple statement out, with its pragmas. `pass` fills a block that it starts."""
        start, end = self.span(statement)
        block = self.block_of(statement)
        rest = _REST_OF_LINE.match(self.text, end)
        remark, pragmas = split_pragmas(rest[1] or "") if rest else ("", "")
        starts_block = block[0] is statement and not isinstance(self.parents[statement], ast.Module)
        may_empty_it = starts_block and all(type(other) is type(statement) for other in block)
        if may_empty_it and rest and pragmas:
            return self.replace((start, rest.end()), f"pass  {remark}".rstrip())
        if may_empty_it or not self.starts_line(statement):
            return self.replace(statement, "pass")
        if rest is None:
            separator = _SEPARATOR.match(self.text, end)
            return self.replace((start, separator.end() if separator else end), "")
        line_start = self._start_with_pragma(statement)
        if remark and line_start == self.tree.line_start(start):
            return self.replace((start, rest.end()), remark)
        if remark:
            return self.replace((line_start, rest.end()), self.indent_of(statement) + remark)
        return self.remove_lines(line_start, rest.end())

    def remove_lines(self, start: int, end: int) -> Edit:
        """From the start of one line to the end of another, with the break after it."""
        return self.replace((start, min(end + 1, len(self.text))), "")

    def _start_with_pragma(self, statement: ast.stmt) -> int:
        """The start of its line, or of a pragma for it on the line above."""
        start = self.tree.line_start(self.tree.start(statement))
        if not start or start in self.source.cell_starts:
            return start
        above = self.tree.line_start(start - 1)
        return above if ON_THE_NEXT_LINE.fullmatch(self.text, above, start - 1) else start

    def remove_items(self, items: Sequence[ast.AST], leaving: Collection[ast.AST]) -> Fix:
        """Takes some items out of a list, of which at least one stays."""
        first = next(position for position, item in enumerate(items) if item not in leaving)
        return Fix.of(
            # One that stands before all that stay takes the comma after it.
            self.remove_item(items[position:] if position < first else items, item)
            for position, item in enumerate(items)
            if item in leaving
        )

    def remove_item(self, items: Sequence[ast.AST], item: ast.AST) -> Edit:
        """Takes one item, and a comma, out of a list of arguments or imported names."""
        position = items.index(item)
        start, end = self.tree.outer_span(item)
        line_start, rest = self.tree.line_start(start), _REST_OF_ITEM.match(self.text, end)
        indent = self.text[line_start:start]
        is_continued = self.text.endswith("\\\n", 0, line_start)
        if rest and not (indent.strip() or is_continued) and self._has_a_line_each(items):
            remark = split_pragmas(rest[1] or "")[0]
            return self.replace((line_start, rest.end()), f"{indent}{remark}\n" if remark else "")
        if position:
            start = self.tree.outer_span(items[position - 1])[1]
        elif len(items) > 1:
            end = self.tree.outer_span(items[1])[0]
        elif comma := _COMMA.match(self.text, end):
            end = comma.end()
        comments = re.findall(r"[ \t]*#.*\n[ \t]*", self._between(start, end, item))
        kept, starts_its_line = "".join(comments), not (position or indent.strip())
        return self.replace((start, end), kept.lstrip(" \t") if starts_its_line else kept)

    def append_item(self, items: Sequence[ast.AST], after: ast.AST, text: str) -> Edit:
        """On a line of its own, where each of several items has one."""
        start, end = self.tree.outer_span(after)
        indent = self.text[self.tree.line_start(start) : start]
        rest = _REST_OF_ITEM.match(self.text, end)
        is_apart = len(items) > 1 and not indent.strip() and not (rest and rest[1])
        is_apart = is_apart and self._has_a_line_each(items[:-1])
        return self.insert(end, f",\n{indent}{text}" if is_apart else f", {text}")

    def _has_a_line_each(self, items: Sequence[ast.AST]) -> bool:
        """Whether each item ends its line, before the next one's, with its comma."""
        rests = [_REST_OF_ITEM.match(self.text, self.tree.outer_span(one)[1]) for one in items]
        return all(rests) and all(rest and "," in rest[0].partition("#")[0] for rest in rests[:-1])

    def _between(self, start: int, end: int, item: ast.AST) -> str:
        item_start, item_end = self.span(item)
        return self.text[start:item_start] + self.text[item_end:end]


def arguments_in_order(call: ast.Call) -> list[ast.expr | ast.keyword]:
    arguments: list[ast.expr | ast.keyword] = [*call.args, *call.keywords]
    return sorted(arguments, key=lambda argument: (argument.lineno, argument.col_offset))
