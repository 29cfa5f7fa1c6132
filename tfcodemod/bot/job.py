"""The migration of the bot's clone: its commits, its checks and its description."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from tfcodemod.bot.body import description
from tfcodemod.bot.checks import Check, Checks
from tfcodemod.bot.commits import commits_for
from tfcodemod.bot.forge import Proposal
from tfcodemod.bot.workspace import Workspace
from tfcodemod.engine.apply import apply
from tfcodemod.engine.migration import further
from tfcodemod.engine.pending.remember import with_pending
from tfcodemod.engine.results import report_of
from tfcodemod.engine.run import Run
from tfcodemod.errors import UserError
from tfcodemod.report.markup import code_block
from tfcodemod.report.table import Report
from tfcodemod.source.root import find_root, real_path
from tfcodemod.source.write import why_unwritable

TITLE = "Migrate legacy TensorFlow code"
_LONGEST_LOG = 2000


@dataclass
class Job:
    """`folder`, where the bot was started, and `paths` count from the top of the repository."""

    workspace: Workspace
    folder: Path
    paths: Sequence[Path]
    start_run: Callable[[Path, Sequence[str]], AbstractContextManager[Run]]
    checks: Checks
    body_limit: int
    mask: Callable[[str], str]
    base_commit: str = field(default="", init=False)

    def migrate(self, base: str) -> Report:
        """Checks out the base, and commits the migration on top of it."""
        self.base_commit = self.workspace.check_out(base)
        paths = [str(self._in_clone(path, base)) for path in self.paths or [self.folder]]
        root = find_root(paths, here=self._in_clone(self.folder, base))
        refusal = partial(why_unwritable, root)
        with self.start_run(root, paths) as run:
            on_compat = apply(run, run.automatic, refusal)
            outcome = further(run, on_compat, refusal)
            outcome = with_pending(run, outcome) if outcome.changes else outcome
            commits = list(commits_for(run, on_compat, outcome, refusal))
        for message, files in commits:
            contents = {real_path(root / path): content for path, content in files.items()}
            self.workspace.commit(contents, message, self.base_commit)
        return report_of(run, outcome)

    def inputs(self, report: Report) -> str:
        """All that the proposal depends on, apart from the commits."""
        return repr(self.checks) + description(report, (), self.body_limit)

    def proposal(self, report: Report) -> Proposal:
        """Runs the checks."""
        folder = self.workspace.folder / self.folder
        failures = list(self.workspace.complete()) if self.checks.test or self.checks.verify else []
        checks = list(self.checks.run(folder, self.base_commit, self.mask))
        if failures:
            # They may not need it, so it is the checks that decide on a draft.
            log = code_block(self.mask("\n".join(failures))[-_LONGEST_LOG:])
            note = f"These could not be fetched, so the checks ran without them:\n\n{log}"
            checks.append(Check("Submodules and LFS files", True, note))
        body = self.mask(description(report, checks, self.body_limit))
        return Proposal(TITLE, body, is_draft=not all(check.passed for check in checks))

    def _in_clone(self, path: Path, base: str) -> Path:
        target = real_path(self.workspace.folder / path)
        if not (target.exists() and target.is_relative_to(self.workspace.folder)):
            raise UserError(f"The remote's {base} has no {path}. The bot migrates what is pushed.")
        return target
