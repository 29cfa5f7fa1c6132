"""What the bot remembers about its request, in a comment at the top of the description."""

import re
from typing import Literal, NamedTuple, cast

State = Literal["ready", "draft", "withdrawn"]
_STAMP = re.compile(r"<!-- tfcodemod v1 (\w+) (ready|draft|withdrawn) -->\s*")


class Stamp(NamedTuple):
    digest: str  # Of all that the description depends on.
    state: State

    @classmethod
    def of(cls, body: str) -> "Stamp | None":
        found = _STAMP.search(body)
        return cls(found[1], cast(State, found[2])) if found else None

    def on(self, body: str) -> str:
        rest = _STAMP.sub("", body, count=1) if _STAMP.match(body) else body
        return f"<!-- tfcodemod v1 {self.digest} {self.state} -->\n\n{rest}"
