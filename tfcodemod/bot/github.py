"""Pull requests on GitHub and GitHub Enterprise."""

from functools import cached_property
from typing import Any
from urllib.parse import quote, urlencode

from tfcodemod.bot.api import Api, ApiError
from tfcodemod.bot.forge import DRAFT_PREFIX, Proposal, Request, StillDraftError


class GitHub:
    def __init__(self, api: Api, repository: str, base: str, branch: str) -> None:
        self._api = api
        self._repository = repository
        self._base = base
        self._branch = branch

    @cached_property
    def _name(self) -> str:
        """Today's name of a repository that may have moved: the `head` filter needs it."""
        return str(self._api.call("GET", f"repos/{quote(self._repository)}")["full_name"])

    def requests(self) -> list[Request]:
        head = f"{self._name.split('/')[0]}:{self._branch}"
        query = urlencode({"head": head, "base": self._base, "state": "all", "per_page": 100})
        pulls = self._api.items(f"repos/{self._name}/pulls?{query}")
        return [_request(pull) for pull in pulls if pull["head"]["ref"] == self._branch]

    def create(self, proposal: Proposal) -> Request | None:
        fields = {"title": proposal.title, "body": proposal.body, "draft": proposal.is_draft}
        fields |= {"head": self._branch, "base": self._base}
        try:
            return _request(self._api.call("POST", f"repos/{self._name}/pulls", fields))
        except ApiError as error:
            if error.status == 422 and "already exists" in str(error):
                return None
            if error.status == 422 and proposal.is_draft and "draft" in str(error).lower():
                # Some plans have no drafts, so the title has to say it.
                return self.create(Proposal(DRAFT_PREFIX + proposal.title, proposal.body, False))
            raise

    def update(self, request: Request, proposal: Proposal) -> None:
        path = f"repos/{self._name}/pulls/{request.number}"
        title = proposal.title
        if proposal.is_draft != request.is_draft:
            refusal = self._set_draft(self._api.call("GET", path)["node_id"], proposal.is_draft)
            if refusal and not proposal.is_draft:
                raise StillDraftError(f"GitHub did not mark {request.url} as ready: {refusal}")
            title = DRAFT_PREFIX + title if refusal else title
        self._api.call("PATCH", path, {"title": title, "body": proposal.body})

    def close(self, request: Request, body: str) -> None:
        path = f"repos/{self._name}/pulls/{request.number}"
        self._api.call("PATCH", path, {"state": "closed", "body": body})

    def _set_draft(self, node_id: str, is_draft: bool) -> str:
        """Returns why not, since GraphQL refuses with status 200. REST cannot do this at all."""
        name = "convertPullRequestToDraft" if is_draft else "markPullRequestReadyForReview"
        query = (
            f"mutation($id: ID!) {{ {name}(input: {{pullRequestId: $id}}) {{ clientMutationId }} }}"
        )
        # Enterprise Server has GraphQL beside `/api/v3`, not under it.
        path = "../graphql" if self._api.url.endswith("/v3/") else "graphql"
        answer = self._api.call("POST", path, {"query": query, "variables": {"id": node_id}})
        return "; ".join(
            error.get("message") or "no reason" for error in answer.get("errors") or ()
        )


def _request(pull: dict[str, Any]) -> Request:
    return Request(
        number=pull["number"],
        url=pull["html_url"],
        state="merged" if pull.get("merged_at") else pull["state"],
        body=pull.get("body") or "",
        is_draft=bool(pull.get("draft")),
        head_commit=pull["head"]["sha"],
    )
