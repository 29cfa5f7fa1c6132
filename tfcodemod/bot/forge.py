"""What the bot needs from a hosting service."""

from typing import Literal, NamedTuple, Protocol

from tfcodemod.errors import UserError

DRAFT_PREFIX = "Draft: "


class StillDraftError(UserError):
    """The service would not mark a request as ready, and nothing else was changed."""


class Request(NamedTuple):
    """A pull request or merge request."""

    number: int
    url: str
    state: Literal["open", "closed", "merged"]
    body: str
    is_draft: bool
    head_commit: str


class Proposal(NamedTuple):
    title: str
    body: str
    is_draft: bool


class Forge(Protocol):
    """The requests from one branch into another, both of one repository."""

    def requests(self) -> list[Request]: ...

    def create(self, proposal: Proposal) -> Request | None:
        """Returns None if an open request already exists."""

    def update(self, request: Request, proposal: Proposal) -> None: ...

    def close(self, request: Request, body: str) -> None: ...
