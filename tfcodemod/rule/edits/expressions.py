"""Edits to expressions and arguments. Each brings the parentheses that its place asks for."""

import ast
import re
from collections.abc import Mapping
from functools import cached_property

from tfcodemod.errors import FileError
from tfcodemod.rule.document import Where
from tfcodemod.rule.edits.layout import PythonDocument, arguments_in_order
from tfcodemod.rule.edits.precedence import (
    PRIMARY,
    fitted,
    is_grouped,
    level_needed,
    level_of,
    split_at_quotes,
)
from tfcodemod.rule.fix import Fix
from tfcodemod.source.edit import Edit
from tfcodemod.syntax.parse import parse

_DOTTED_NAME = re.compile(r"[^\W\d][\w.]*")
_BY_KEYWORD = re.compile(r"\s*(\*\*|\w+\s*=(?!=))")
_BRACKETED = ast.Call | ast.Subscript | ast.List | ast.Set | ast.Dict | ast.comprehension


class ExpressionEditor(PythonDocument):
    @cached_property
    def quotes(self) -> dict[str, Where]:
        """What `text_of` has given the running rule, and so what its new text may be made of."""
        return {}

    def text_of(self, where: Where) -> str:
        text = super().text_of(where)
        if isinstance(where, ast.expr) or text not in self.quotes:
            self.quotes[text] = where
        return text

    def replace(self, where: Where, text: str) -> Edit:
        if not isinstance(where, ast.expr):
            return super().replace(where, self.with_quotes_whole(text))
        if not _DOTTED_NAME.fullmatch(text):
            pieces, levels = self._split(text)
            loose, level = fitted(pieces, levels)
            text = _joined(pieces, loose)
            if self._needs_parentheses(where, text, level):
                return super().replace(where, f"({text})")
        if isinstance(where, ast.GeneratorExp) and self._has_the_calls_parentheses(where):
            text = text if text.startswith("(") and text.endswith(")") else f"({text})"
        return super().replace(where, text)

    def insert(self, offset: int, text: str) -> Edit:
        return super().insert(offset, self.with_quotes_whole(text))

    def wrap(self, where: Where, opening: str, closing: str) -> Fix:
        before, levels = self._split(opening)
        after, later_levels = self._split(closing)
        if isinstance(where, ast.Tuple) and opening.count("(") != closing.count(")"):
            where = self.span(where)  # Another edit makes arguments of its items.
        middle, is_expression = len(before), isinstance(where, ast.expr)
        levels[middle] = level_of(where, self.tree) if isinstance(where, ast.expr) else PRIMARY
        levels.update({middle + 1 + number: level for number, level in later_levels.items()})
        if not is_expression and len(levels) == 1:
            return super().wrap(where, opening, closing)
        pieces = [*before, "\0", *after]
        loose, level = fitted(pieces, levels)
        opening, _, closing = _joined(pieces, loose).partition("\0")
        if isinstance(where, ast.expr) and self._needs_parentheses(where, "", level):
            opening, closing = f"({opening}", f"{closing})"
        if isinstance(where, ast.GeneratorExp) and self._has_the_calls_parentheses(where):
            opening, closing = f"({opening}", f"{closing})"
        return super().wrap(where, opening, closing)

    def _split(self, text: str) -> tuple[list[str], dict[int, int]]:
        return split_at_quotes(text, self._levels_of_quotes_in(text))

    def _levels_of_quotes_in(self, text: str) -> Mapping[str, int]:
        return {
            quote: level_of(where, self.tree) if isinstance(where, ast.expr) else PRIMARY
            for quote, where in self.quotes.items()
            if quote in text
        }

    def with_quotes_whole(self, text: str) -> str:
        """New text, with parentheses where an expression that it quotes would fall apart."""
        pieces, levels = self._split(text)
        return _joined(pieces, fitted(pieces, levels)[0]) if levels else text

    def _needs_parentheses(self, node: ast.expr, text: str, level: int) -> bool:
        is_loose = level < PRIMARY and level < level_needed(node, self.parents[node])
        return (is_loose or self._breaks_its_line(node, text)) and not is_grouped(node, self.tree)

    def _breaks_its_line(self, node: ast.expr, text: str) -> bool:
        """Whether `text` has a line break that only its old brackets allowed."""
        if "\n" not in text or any(isinstance(up, _BRACKETED) for up in self.ancestors(node)):
            return False
        return not _parses(f"_ = {text}") and _parses(f"_ = ({text})")

    def _has_the_calls_parentheses(self, node: ast.GeneratorExp) -> bool:
        parent = self.parents[node]
        return isinstance(parent, ast.Call) and self.tree.end(parent) == self.tree.end(node)

    def rename_attribute(self, node: ast.Attribute, name: str) -> Edit:
        end = self.tree.end(node)
        return self.replace((end - len(node.attr), end), name)

    def rename_keyword(self, keyword: ast.keyword, name: str) -> Edit:
        start = self.tree.start(keyword)
        return self.replace((start, start + len(keyword.arg or "")), name)

    def append_to(self, node: ast.expr, text: str) -> Fix:
        """Adds `.method()` or `[index]` to an expression, after its own parentheses."""
        return self.wrap(
            self.tree.outer_span(node) if is_grouped(node, self.tree) else node, "", text
        )

    def pass_to(self, node: ast.expr, *functions: str) -> Fix:
        """Makes an expression the argument of functions, the outermost first."""
        opening, closing = "(".join(functions), ")" * (len(functions) - 1)
        if is_grouped(node, self.tree):
            return self.wrap(self.tree.outer_span(node), opening, closing)  # Its own serve.
        return self.wrap(node, f"{opening}(", f"{closing})")

    def add_argument(self, call: ast.Call, text: str) -> Fix:
        """Adds `name=value` as the last argument, and a plain value as the last before keywords."""
        arguments = arguments_in_order(call)
        if not arguments:
            return Fix.of(self.insert(self.tree.end(call) - 1, text))
        if call.keywords and not _BY_KEYWORD.match(text):
            return Fix.of(self.insert(self.tree.start(call.keywords[0]), f"{text}, "))
        text, last = self.with_quotes_whole(text), arguments[-1]
        if isinstance(last, ast.GeneratorExp) and self._has_the_calls_parentheses(last):
            return self.wrap(self.span(last), "(", f", {text})")
        return Fix.of(self.append_item(arguments, last, text))

    def remove_argument(self, call: ast.Call, argument: ast.expr | ast.keyword) -> Edit:
        """`argument` is a keyword, or a value as `Call.argument` gives it."""
        if isinstance(argument, ast.GeneratorExp) and self._has_the_calls_parentheses(argument):
            return self.replace(self.span(argument), "()")
        keyword = next((one for one in call.keywords if one.value is argument), None)
        return self.remove_item(arguments_in_order(call), keyword or argument)


def _joined(pieces: list[str], loose: set[int]) -> str:
    return "".join(f"({piece})" if n in loose else piece for n, piece in enumerate(pieces))


def _parses(text: str) -> bool:
    try:
        return len(parse(text).root.body) == 1
    except FileError:
        return False
