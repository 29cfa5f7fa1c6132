"""Merge requests on GitLab, hosted or self-managed."""

from functools import cached_property
from typing import Any
from urllib.parse import quote, urlencode

from tfcodemod.bot.api import Api, ApiError
from tfcodemod.bot.forge import DRAFT_PREFIX, Proposal, Request


class GitLab:
    def __init__(self, api: Api, repository: str, base: str, branch: str) -> None:
        self._api = api
        self._repository = repository
        self._branches = {"source_branch": branch, "target_branch": base}

    @cached_property
    def _path(self) -> str:
        """By project id, since the old name of a moved project serves only GET."""
        project = self._api.call("GET", f"projects/{quote(self._repository, safe='')}")
        return f"projects/{project['id']}/merge_requests"

    def requests(self) -> list[Request]:
        query = urlencode({**self._branches, "state": "all", "per_page": 100})
        return [
            _request(item)
            for item in self._api.items(f"{self._path}?{query}")
            # A fork can have a branch of the same name.
            if item["source_project_id"] == item["target_project_id"]
        ]

    def create(self, proposal: Proposal) -> Request | None:
        fields = {**self._branches, **_fields(proposal), "remove_source_branch": True}
        try:
            return _request(self._api.call("POST", self._path, fields))
        except ApiError as error:
            if error.status == 409:
                return None
            raise

    def update(self, request: Request, proposal: Proposal) -> None:
        self._api.call("PUT", f"{self._path}/{request.number}", _fields(proposal))

    def close(self, request: Request, body: str) -> None:
        fields = {"state_event": "close", "description": body}
        self._api.call("PUT", f"{self._path}/{request.number}", fields)


def _fields(proposal: Proposal) -> dict[str, str]:
    prefix = DRAFT_PREFIX if proposal.is_draft else ""
    return {"title": prefix + proposal.title, "description": proposal.body}


def _request(item: dict[str, Any]) -> Request:
    return Request(
        number=item["iid"],
        url=item["web_url"],
        # A request is `locked` for the moment of its merge.
        state="open" if item["state"] in ("opened", "locked") else item["state"],
        body=item.get("description") or "",
        is_draft=bool(item.get("draft")),
        head_commit=item.get("sha") or "",
    )
