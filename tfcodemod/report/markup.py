"""Puts users' text into Markdown so that it stays text on GitHub and GitLab."""

import re

_CONTROL = re.compile(
    "[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
_CODE_SPAN = re.compile(r"`([^`]+)`")
_PUNCTUATION = re.compile(r"[\\`*_\[\]<>|~$&]")
# A mention, a reference to an issue or label, or a link. A backslash does not stop these.
_TRIGGER = re.compile(r"(?i)[@#!%~$&](?=[\w\"/])|\bGH-(?=\d)|:(?=//)|\bwww(?=\.)")
_WORD_JOINER = "\u2060"


def visible(text: str) -> str:
    """Control characters, direction overrides and undecodable bytes, as escapes."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def code(text: str) -> str:
    """A code span on one line."""
    text = " ".join(visible(text).split())
    ticks = _ticks(text, 1)
    padding = " " if "`" in text or not text else ""
    return f"{ticks}{padding}{text}{padding}{ticks}"


def split_code(message: str) -> list[str]:
    """Plain text and `code`, in turn."""
    return _CODE_SPAN.split(message)


def prose(message: str) -> str:
    """A message on one line. Its `code` stays code, and nothing else in it is markup."""
    parts = split_code(" ".join(visible(message).split()))
    # The joiner keeps two spans that touch from running together.
    return "".join(
        code(part) if index % 2 else _plain(part) or _WORD_JOINER * (0 < index < len(parts) - 1)
        for index, part in enumerate(parts)
    )


def code_block(text: str) -> str:
    """Indented, since GitLab takes a line that starts with a slash for a command."""
    fence = _ticks(text, 3)
    lines = [fence, *visible(text.replace("\r\n", "\n")).rstrip().split("\n"), fence]
    return "\n".join(f"  {line}" for line in lines)


def _plain(text: str) -> str:
    return _PUNCTUATION.sub(r"\\\g<0>", _TRIGGER.sub(rf"\g<0>{_WORD_JOINER}", text))


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
