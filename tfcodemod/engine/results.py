"""The report of a run."""

from tfcodemod.engine.apply import Outcome
from tfcodemod.engine.run import Run
from tfcodemod.report.table import Report


def report_of(run: Run, outcome: Outcome | None = None) -> Report:
    """Without an outcome, every finding is left."""
    outcome = outcome or Outcome(left=run.findings)
    return Report(
        root=run.root,
        rules=run.catalogue.rules,
        modules={path: run.project.facts[path] for path in run.modules},
        findings=outcome.left,
        problems=sorted({*run.problems, *outcome.problems}),
        skipped=run.skipped,
        fixed=outcome.applied,
        changes=outcome.changes,
    )
