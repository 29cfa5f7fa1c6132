"""Decides what to do with the bot's branch and request, and does it."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from tfcodemod.bot.checks import Check
from tfcodemod.bot.forge import Forge, Proposal, Request
from tfcodemod.bot.stamp import Stamp
from tfcodemod.bot.workspace import Branch, Workspace
from tfcodemod.errors import UserError

TITLE = "Migrate legacy TensorFlow code"


class Job(Protocol):
    """The migration of the workspace's checkout."""

    def commit(self, base_commit: str) -> bool:
        """Migrates and commits. Returns whether anything changed."""

    def inputs(self) -> str:
        """All that the description depends on, apart from the commits."""

    def run_checks(self) -> Sequence[Check]: ...

    def describe(self, checks: Sequence[Check]) -> str: ...


@dataclass
class Keeper:
    workspace: Workspace
    job: Job
    base: str
    branch: str
    say: Callable[[str], None]

    def run(self, forge: Forge) -> None:
        requests = forge.requests()
        # An open request counts before a newer one that is not.
        latest = max(requests, key=lambda each: (each.state == "open", each.number), default=None)
        if latest and _was_declined(latest):
            self.say(f"{latest.url} was closed, so no other is opened. Reopen it to go on.")
            return
        request = latest if latest and latest.state == "open" else None
        merged = {each.head_commit for each in requests if each.state == "merged"}
        pushed = self.workspace.remote_branch(self.branch)
        if pushed and not pushed.built_on and pushed.tip not in merged:
            self._leave_alone()
        elif not self.job.commit(self.workspace.check_out(self.base)):
            self._withdraw(forge, request, pushed)
        else:
            # Pushed before any of the project's code has run, and could have changed our clone.
            head = self._push(pushed)
            self._propose(forge, request, head)

    def rehearse(self) -> Proposal | None:
        """What `run` would propose. The API is not asked, so a closed request is not noticed."""
        pushed = self.workspace.remote_branch(self.branch)
        if pushed and not pushed.built_on:
            self._leave_alone()
        if not self.job.commit(self.workspace.check_out(self.base)):
            return None
        return self._proposal()

    def _leave_alone(self) -> None:
        self.say(
            f"{self.branch} holds commits by someone else, so the bot leaves it alone. "
            "To start again, give another --branch."
        )

    def _withdraw(self, forge: Forge, request: Request | None, pushed: Branch | None) -> None:
        self.say(f"Nothing is left to change on {self.base}.")
        if request:
            note = "tfcodemod closed this, since it has nothing left to change."
            forge.close(request, Stamp("none", "withdrawn").on(note))
            self.say(f"Closed {request.url}")
        if pushed and pushed.built_on:
            self.workspace.push(self.branch, "", replacing=pushed)

    def _push(self, pushed: Branch | None) -> Branch:
        head = self.workspace.head()
        if pushed and (pushed.built_on, pushed.tree) == (head.built_on, head.tree):
            return pushed
        self.workspace.push(self.branch, head.tip, replacing=pushed)
        self.say(f"Pushed {self.branch}.")
        return head

    def _propose(self, forge: Forge, request: Request | None, head: Branch) -> None:
        inputs = ascii((head.tip, self.job.inputs()))
        digest = hashlib.sha256(inputs.encode()).hexdigest()[:16]
        stamp = Stamp.of(request.body) if request else None
        if request and stamp and stamp.digest == digest:
            self.say(f"{request.url} is up to date.")
            return
        proposal = self._proposal()
        body = Stamp(digest, "draft" if proposal.is_draft else "ready").on(proposal.body)
        proposal = proposal._replace(body=body)
        if request is None:
            if created := forge.create(proposal):
                self.say(f"Opened {created.url}" + " as a draft" * proposal.is_draft)
                return
            request = next((each for each in forge.requests() if each.state == "open"), None)
            if request is None:
                raise UserError(f"{self.branch} already has an open request into another branch.")
        if request.is_draft and not (stamp and stamp.state == "draft"):
            # A person made it a draft, so it stays one, also on later runs.
            proposal = Proposal(proposal.title, Stamp(digest, "ready").on(body), is_draft=True)
        forge.update(request, proposal)
        self.say(f"Updated {request.url}" + ", a draft" * proposal.is_draft)

    def _proposal(self) -> Proposal:
        checks = self.job.run_checks()
        failed = not all(check.passed for check in checks)
        return Proposal(TITLE, self.job.describe(checks), is_draft=failed)


def _was_declined(request: Request) -> bool:
    stamp = Stamp.of(request.body)
    return request.state == "closed" and not (stamp and stamp.state == "withdrawn")
