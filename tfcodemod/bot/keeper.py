"""Decides what to do with the bot's branch and request, and does it."""

import hashlib
import time
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus

from tfcodemod.bot.api import ApiError
from tfcodemod.bot.forge import Forge, Proposal, Request, StillDraftError
from tfcodemod.bot.job import Job
from tfcodemod.bot.stamp import Stamp
from tfcodemod.bot.workspace import Branch, Workspace
from tfcodemod.errors import UserError
from tfcodemod.report.table import Report
from tfcodemod.report.wording import headline


@dataclass
class Keeper:
    workspace: Workspace
    job: Job
    base: str
    branch: str
    say: Callable[[str], None]

    def run(self, forge: Forge) -> Report | None:
        """Returns None where it did not come to migrating."""
        requests = forge.requests()
        # An open request counts before a newer one that is not.
        latest = max(requests, key=lambda each: (each.state == "open", each.number), default=None)
        if latest and _was_declined(latest):
            self.say(f"{latest.url} was closed, so no other is opened. Reopen it to go on.")
            return None
        request = latest if latest and latest.state == "open" else None
        merged = {each.head_commit for each in requests if each.state == "merged"}
        pushed = self.workspace.remote_branch(self.branch)
        if pushed and not pushed.built_on and pushed.tip not in merged:
            self._leave_alone()
            return None
        report = self.job.migrate(self.base)
        if report.changes:
            # Pushed before any of the project's code has run, and could have changed our clone.
            head = self._push(pushed)
            self._propose(forge, request, head, report)
        else:
            self._say_nothing_to_change(report)
            self._withdraw(forge, request, pushed)
        return report

    def rehearse(self) -> Report:
        """Shows what `run` would push and propose. The API is not asked."""
        pushed = self.workspace.remote_branch(self.branch)
        if pushed and not pushed.built_on:
            self._leave_alone()
        report = self.job.migrate(self.base)
        if report.changes:
            self.say(self.workspace.patches_since(self.job.base_commit))
            proposal = self.job.proposal(report)
            kind = "draft request" if proposal.is_draft else "request"
            self.say(f"\nThe {kind} from {self.branch} into {self.base} would read:\n")
            self.say(f"# {proposal.title}\n\n{proposal.body}")
        else:
            self._say_nothing_to_change(report)
        self.say("This was a dry run: nothing was sent.")
        return report

    def _say_nothing_to_change(self, report: Report) -> None:
        left = f" Left for `review` or by hand: {headline(report)}" if report.exit_code else ""
        self.say(f"The bot has nothing to change on {self.base}.{left}")

    def _leave_alone(self) -> None:
        self.say(
            f"{self.branch} holds commits by someone else, so the bot leaves it alone. "
            "To start again, give another --branch."
        )

    def _withdraw(self, forge: Forge, request: Request | None, pushed: Branch | None) -> None:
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

    def _propose(self, forge: Forge, request: Request | None, head: Branch, report: Report) -> None:
        inputs = ascii((head.tip, self.job.inputs(report)))
        digest = hashlib.sha256(inputs.encode()).hexdigest()[:16]
        stamp = Stamp.of(request.body) if request else None
        if request and stamp and stamp.digest == digest:
            self.say(f"{request.url} is up to date.")
            return
        started = time.monotonic()
        proposal = self.job.proposal(report)
        try:
            self._send(forge, request, proposal, digest)
        except ApiError as error:
            self.say(f"The request would read:\n\n# {proposal.title}\n\n{proposal.body}")
            if error.status != HTTPStatus.UNAUTHORIZED:
                raise
            minutes = (time.monotonic() - started) / 60
            raise UserError(
                f"The token expired during this run, whose checks took {minutes:.0f} minutes; a "
                f"GitHub app's lasts an hour. {self.branch} is pushed, and the description is "
                "above. Run again with a token that lasts longer, or with shorter checks."
            ) from None

    def _send(self, forge: Forge, request: Request | None, proposal: Proposal, digest: str) -> None:
        stamp = Stamp.of(request.body) if request else None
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
        try:
            forge.update(request, proposal)
        except StillDraftError:
            # The draft stays the bot's own, and out of date, so that the next run tries again.
            forge.update(request, Proposal(proposal.title, Stamp("none", "draft").on(body), True))
            raise
        self.say(f"Updated {request.url}" + ", a draft" * proposal.is_draft)


def _was_declined(request: Request) -> bool:
    stamp = Stamp.of(request.body)
    return request.state == "closed" and not (stamp and stamp.state == "withdrawn")
