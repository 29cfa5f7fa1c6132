"""One review: goes on from the last, and writes what it has come to."""

import dataclasses
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from tfcodemod.engine.apply import Outcome
from tfcodemod.engine.migration import write_outcome
from tfcodemod.engine.run import Run
from tfcodemod.review.bookmark import Page, answers_in, load_bookmark, pages_for, save_bookmark
from tfcodemod.review.result import outcome_of
from tfcodemod.review.session import Choice, Session
from tfcodemod.source.write import current_bytes, why_unwritable

# Takes the bytes to read in place of those of some files.
StartRun = Callable[[Mapping[str, bytes]], AbstractContextManager[Run]]


class Sitting:
    def __init__(self, run: Run, pages: Mapping[str, Page]) -> None:
        self._run = run
        self._pages = pages
        self._written = {
            path: page.present
            for path, page in pages.items()
            if path in run.targets and page.present != page.original
        }
        earlier = answers_in(pages, run)
        self.session = Session(run, earlier)
        self._repeated = outcome_of(run, earlier, lambda _: None) if earlier else Outcome()

    @property
    def agrees_with_the_files(self) -> bool:
        """Whether the earlier answers give just what is there. Other rules or settings may not."""
        return self._written == {path: new for path, _, new in self._repeated.changes}

    def write(self) -> Outcome:
        """Returns what this sitting changed, and all that is left."""
        run, answers = self._run, self.session.answers
        whole = outcome_of(run, answers, self._refusal)
        changes = [c._replace(old=self._written.get(c.path, c.old)) for c in whole.changes]
        earlier = set(self._repeated.applied)
        outcome = dataclasses.replace(
            whole,
            changes=[change for change in changes if change.old != change.new],
            applied=[finding for finding in whole.applied if finding not in earlier],
        )
        outcome = write_outcome(run, outcome)

        pages = {path: page for path, page in self._pages.items() if path not in run.targets}
        if any(finding.fix for finding in outcome.left):
            if not any(self.session.questions()):
                # A review that came to its end is over, and the next asks about the rest again.
                answers = {f: a for f, a in answers.items() if a.choice is not Choice.DECLINE}
            edited = {path: new for path, old, new in outcome.changes if old is not None}
            pages |= pages_for(run, answers, self._written | edited)
        save_bookmark(run.root, pages)
        return outcome

    def _refusal(self, path: str) -> str | None:
        """Known before anything is written, so that a fix in several files is left out whole."""
        root = self._run.root
        if cause := why_unwritable(root, path):
            return cause
        if path in self._run.targets:
            try:
                present = current_bytes(root / path)
            except OSError as error:
                return f"cannot be read: {error.strerror}"
            if present != (self._written.get(path) or self._run.data(path)):
                return "was changed during the review, and is left as it is"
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
