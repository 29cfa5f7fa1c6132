"""Settles what one token of lookahead cannot: which names are keywords here, and the like."""

from tfcodemod.syntax.tokens import Token, Tokenizer

_ATOM_STARTS = frozenset({"NAME", "NUMBER", "STRING", "f-start", "(", "[", "{"})
_OPERAND_STARTS = _ATOM_STARTS | {"`", "~", "-", "+", "not", "lambda"}
_STATEMENT_ENDS = frozenset({"NEWLINE", ";"})
_LINE_BREAKS = frozenset({"NEWLINE", "INDENT", "DEDENT", "ENDMARKER"})
# Working Python 3 goes on from `print(...)` only in these ways.
_AFTER_A_CALL = _STATEMENT_ENDS | {",", "if", "and", "or"}


def tokenize(text: str) -> Tokenizer:
    """The tokens of `text`, labelled for the grammar."""
    tokenizer = Tokenizer(text)
    _Labeller(text, tokenizer.tokens).run()
    return tokenizer


class _Labeller:
    def __init__(self, text: str, tokens: list[Token]) -> None:
        self.text = text
        self.tokens = tokens
        self.print_is_function = False
        self.block_is_match = [False]
        self.line_is_match = False

    def run(self) -> None:
        starts_statement = True
        open_lambdas = bracket_end = 0
        for index, token in enumerate(self.tokens):
            label = token.label
            if label == "INDENT":
                self.block_is_match.append(self.line_is_match)
            elif label == "DEDENT":
                self.block_is_match.pop()
            elif starts_statement and label not in _LINE_BREAKS:
                self.line_is_match = False
                token.label = self._first_label(index)
            if token.label == "NAME" and self.text.startswith(("async", "await"), token.start):
                token.label = self._coroutine_label(index)
            elif label == "with" and self._groups_with_items(index + 1):
                self.tokens[index + 1].label = "with-("
            starts_statement = label in _LINE_BREAKS or label == ";"
            if index > bracket_end:
                starts_statement |= label == ":" and not open_lambdas
                open_lambdas = max(0, open_lambdas + (label == "lambda") - (label == ":"))
            bracket_end = max(bracket_end, token.closer)

    def _word(self, index: int) -> str:
        return self.text[self.tokens[index].start : self.tokens[index].end]

    def _label(self, index: int) -> str:
        return self.tokens[min(index, len(self.tokens) - 1)].label

    def _line_end(self, index: int) -> int:
        while self.tokens[index].label != "NEWLINE":
            index += 1
        return index

    def _first_label(self, index: int) -> str:
        word = self._word(index)
        following = self._label(index + 1)
        starts_line = self._label(index - 1) in _LINE_BREAKS
        match word:
            case "from" if self._word(index + 1) == "__future__" and starts_line:
                words = map(self._word, range(index, self._line_end(index)))
                self.print_is_function |= "print_function" in words
            case "@" if not self._is_dotted_call(index + 1):
                return "any-@"
            case "print" if not self.print_is_function and self._has_operands(index):
                return word
            case "print" if following in ("NAME", "NUMBER", "STRING"):
                return word  # A statement that was overlooked when the future import came.
            case "exec" if self._has_operands(index):
                return word
            case "nonlocal" if following == "NAME":
                return word
            case "type" if following == "NAME":
                return word
            case "match" if starts_line and self._label(self._line_end(index) - 1) == ":":
                self.line_is_match = True
                return word
            case "case" if starts_line and self.block_is_match[-1]:
                return word
        return self._label(index)

    def _has_operands(self, index: int) -> bool:
        """Whether `print` or `exec` can only be the statement. Else it is read as a name."""
        following = self.tokens[index + 1]
        if following.label == "(":
            return self._label(following.closer + 1) not in _AFTER_A_CALL
        return following.label in _OPERAND_STARTS or following.label == ">>"

    def _coroutine_label(self, index: int) -> str:
        word, before, after = self._word(index), self._label(index - 1), self._label(index + 1)
        is_attribute = before == "." and self._label(index - 2) != "."
        if word == "async" and after in ("def", "for", "with"):
            return "NAME" if is_attribute or before in ("(", "[", "{") else word
        if word == "await" and (after in _ATOM_STARTS or self._label(index + 2) == after == "."):
            return "NAME" if is_attribute or before in ("def", "class") else word
        return "NAME"

    def _is_dotted_call(self, index: int) -> bool:
        """Whether a decorator has the shape that fissix's own grammar gives it."""
        while self._label(index) == "NAME" and self._label(index + 1) == ".":
            index += 2
        if self._label(index) != "NAME":
            return False
        if self._label(index + 1) == "(":
            index = self.tokens[index + 1].closer
        return self._label(index + 1) == "NEWLINE"

    def _groups_with_items(self, index: int) -> bool:
        """Tells `with (a as b):` from `with (a) as b:`."""
        bracket = self.tokens[index]
        inside = range(index, bracket.closer)
        return bracket.label == "(" and any(self._label(inner) == "as" for inner in inside)
