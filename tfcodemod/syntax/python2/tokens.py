"""Finds the old syntax that shows in single tokens."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby, pairwise

from tfcodemod.syntax.python2.kinds import Change, Old, OldSyntax, replaced
from tfcodemod.syntax.strings import Literal, scan_literal
from tfcodemod.syntax.tokens import Token, Tokenizer

_OCTAL = re.compile(r"0+([1-7][0-7]*)")
_TABBED_LINE = re.compile(r"^ *\t[ \t]*(?=\S)", re.MULTILINE)
_CONSTANTS_ASSIGNED = re.compile(r"(?:True|False)(?: *, *(?:True|False))? *=(?!=)")
_ESCAPE = re.compile(r"\\(?:u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|N\{[\w -]+\}|.)", re.DOTALL)
# Python folds a full-width letter in a name to the plain one, but only after it looks for keywords.
_TO_FULL_WIDTH = ord("\N{FULLWIDTH LATIN SMALL LETTER A}") - ord("a")


def old_tokens(tokenizer: Tokenizer) -> Iterator[OldSyntax]:
    text, tokens = tokenizer.text, tokenizer.tokens
    for before, token in pairwise([tokens[-1], *tokens]):
        if token.label == "NAME":
            yield from _old_name(text, before, token)
        elif token.label == "NUMBER":
            written = text[token.start : token.end]
            octal = _OCTAL.fullmatch(number := written.rstrip("lL"))
            if octal or number != written:
                number = f"0o{octal[1]}" if octal else number
                space = " " * text.startswith(".", token.end)  # `7L.real` is not `7.real`.
                yield replaced(Old.NUMBER, token.start, token.end, number + space)
        elif token.label == "<>":
            yield replaced(Old.NOT_EQUAL, token.start, token.end, "!=")
    for is_string, run in groupby(tokens, lambda token: token.label == "STRING"):
        if is_string:
            yield from _old_strings(text, [scan_literal(text, token.start) for token in run])
    if (first := tokenizer.ambiguous_indentation) is not None:
        yield OldSyntax(Old.MIXED_TABS, first, first, tuple(_expanded_tabs(text, tokens)))


def _old_name(text: str, before: Token, token: Token) -> Iterator[OldSyntax]:
    name = text[token.start : token.end]
    if name in ("async", "await", "nonlocal"):
        disguised = chr(ord(name[0]) + _TO_FULL_WIDTH) + name[1:]
        yield replaced(Old.RESERVED_NAME, token.start, token.end, disguised)
    elif name in ("True", "False", "None") and (
        before.label in (".", "def", "class", "as", "import")
        or (before.label not in (":", "|") and _CONSTANTS_ASSIGNED.match(text, token.start))
    ):
        yield replaced(Old.CONSTANT_AS_NAME, token.start, token.end, name + "_")


def _expanded_tabs(text: str, tokens: list[Token]) -> Iterator[Change]:
    """Python 2 put tab stops eight columns apart. Lines inside strings stay as they are."""
    written = [token for token in tokens if token.label not in ("INDENT", "DEDENT")]
    for before, token in pairwise([Token("", 0, 0), *written]):
        for space in _TABBED_LINE.finditer(text, before.end, token.start + 1):
            yield Change(*space.span(), space[0].expandtabs(8))


def _old_strings(text: str, adjacent: list[Literal]) -> Iterator[OldSyntax]:
    all_bytes = all("b" in literal.prefix for literal in adjacent)
    for literal in adjacent:
        body = text[literal.body.start : literal.body.end]
        prefix = literal.prefix if all_bytes else literal.prefix.replace("b", "")
        new_prefix, new_body = _python3_string(prefix, body)
        if (new_prefix, new_body) != (literal.prefix, body):
            written = new_prefix + literal.quote + new_body + literal.quote
            yield replaced(Old.STRING, literal.start, literal.end, written)


def _python3_string(prefix: str, body: str) -> tuple[str, str]:
    if prefix == "ur":
        if not any(escape[0][1] in "uU" for escape in _ESCAPE.finditer(body)):
            return "r", body
        return "u", _ESCAPE.sub(lambda it: it[0] if it[0][1] in "uU" else _unraw(it), body)
    if "b" in prefix and not body.isascii():
        escaped = _ESCAPE.sub(_unraw, body) if "r" in prefix else _ESCAPE.sub(_plain_escape, body)
        return "b", escaped.encode().decode("ascii", "backslashreplace")
    if not prefix and any(_is_broken(escape[0]) for escape in _ESCAPE.finditer(body)):
        return prefix, _ESCAPE.sub(_plain_escape, body)
    return prefix, body


def _unraw(escape: re.Match[str]) -> str:
    """What a raw string's backslash and the character after it are in an ordinary string."""
    return re.sub(r"""[\\'"]""", r"\\\g<0>", escape[0]).replace("\n", r"\n")


def _plain_escape(escape: re.Match[str]) -> str:
    """A Python 2 `str` had no Unicode escapes: there, the backslash stood for itself."""
    letter = escape[0][1]
    return "\\" + escape[0] if letter in "uUN" or not letter.isascii() else escape[0]


def _is_broken(escape: str) -> bool:
    if escape.startswith(r"\N{"):
        try:
            unicodedata.lookup(escape[3:-1])
        except KeyError:
            return True
    if escape[1] == "U" and escape[2:]:
        return int(escape[2:], 16) > 0x10FFFF
    return escape in (r"\u", r"\U", r"\N")
