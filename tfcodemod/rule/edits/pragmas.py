"""Comments that speak to a tool about their own line or the next, and so go where it goes."""

import re

_PART = re.compile(r"#+[^#]*")
_ON_ITS_LINE = re.compile(
    r"#+\s*(?:(?i:noqa|nosec|nolint)\b|@(?:Un\w+|Reimport|NoMove)\b|(?:fmt|isort):\s*skip\b"
    r"|(?:mypy|pylint|pyright|pytype|pragma|ty|type|tfcodemod):\s*(?:disable|ignore|no\b)"
    r"|pyre-(?:ignore|fixme))"
)
ON_THE_NEXT_LINE = re.compile(r"[ \t]*#\s*(?:noinspection\b|pylint:\s*disable-next\b).*")


def split_pragmas(comment: str) -> tuple[str, str]:
    """A comment's words for people, and those for tools."""
    parts = _PART.findall(comment)
    pragmas = [part for part in parts if _ON_ITS_LINE.match(part)]
    if not pragmas:
        return comment, ""
    return "".join(part for part in parts if part not in pragmas).rstrip(), "".join(
        pragmas
    ).rstrip()
