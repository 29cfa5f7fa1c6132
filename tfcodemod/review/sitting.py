"""One review: goes on from the last, and writes what it has come to."""

import dataclasses
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from tfcodemod.engine.apply import Outcome
from tfcodemod.engine.migration import write_outcome
from tfcodemod.engine.pending.remember import with_pending
from tfcodemod.engine.run import Run
from tfcodemod.review.bookmark import Page, answers_in, load_bookmark, pages_for, save_bookmark
from tfcodemod.review.result import outcome_of
from tfcodemod.review.session import Choice, Session
from tfcodemod.source.root import PENDING_FILE
from tfcodemod.source.write import Change, current_bytes, why_unwritable

# Takes the bytes to read in place of those of some files; None hides one.
StartRun = Callable[[Mapping[str, bytes | None]], AbstractContextManager[Run]]


class Sitting:
    def __init__(self, run: Run, pages: Mapping[str, Page]) -> None:
        self._run = run
        self._written = {
            path: Change(path, original, present)
            for path, (original, present, _) in pages.items()
            if present != original
        }
        earlier = answers_in(pages, run)
        self.session = Session(run, earlier)
        self._repeated = outcome_of(run, earlier, lambda _: None)

    @property
    def agrees_with_the_files(self) -> bool:
        """Whether the earlier answers give just what is there. Other paths or rules may not."""
        written = {change for path, change in self._written.items() if path != PENDING_FILE}
        return set(self._repeated.changes) == written

    def write(self) -> Outcome:
        """Returns what this sitting changed, and all that is left."""
        run, answers = self._run, self.session.answers
        whole = with_pending(run, outcome_of(run, answers, self._refusal))
        if PENDING_FILE in self._written and PENDING_FILE not in {c.path for c in whole.changes}:
            whole.changes.append(Change(PENDING_FILE, run.memory.data, run.memory.data))
        changes = [c._replace(old=self._expected(c.path)) for c in whole.changes]
        earlier = set(self._repeated.applied)
        outcome = dataclasses.replace(
            whole,
            changes=[change for change in changes if change.old != change.new],
            applied=[finding for finding in whole.applied if finding not in earlier],
        )
        outcome = write_outcome(run, outcome)

        if not any(self.session.questions()):
            # A review that came to its end is over, and the next asks about the rest again.
            answers = {f: a for f, a in answers.items() if a.choice is not Choice.DECLINE}
        done = {change.path for change in outcome.changes}
        written = self._written | {c.path: c for c in whole.changes if c.path in done}
        is_over = not any(finding.fix for finding in outcome.left)
        save_bookmark(run.root, {} if is_over else pages_for(run, answers, written.values()))
        return outcome

    def _expected(self, path: str) -> bytes | None:
        """What the file held when this sitting began."""
        if path in self._written:
            return self._written[path].new
        return self._run.data(path) if path in self._run.targets or self._run.exists(path) else None

    def _refusal(self, path: str) -> str | None:
        """Known before anything is written, so that a fix in several files is left out whole."""
        if cause := why_unwritable(self._run.root, path):
            return cause
        try:
            if current_bytes(self._run.root / path) != self._expected(path):
                return "was changed during the review, and is left as it is"
        except OSError as error:
            return f"cannot be read: {error.strerror}"
        return None


@contextmanager
def sitting_in(root: Path, start_run: StartRun) -> Iterator[Sitting]:
    pages = load_bookmark(root)
    with start_run({path: page.original for path, page in pages.items()}) as run:
        sitting = Sitting(run, pages)
        if sitting.agrees_with_the_files:
            yield sitting
            return
    with start_run({}) as run:
        yield Sitting(run, {})
