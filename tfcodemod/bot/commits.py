"""Splits a migration into commits, one for each group of rules."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tfcodemod.engine.apply import Outcome, Refusal, apply
from tfcodemod.engine.results import rules_of
from tfcodemod.engine.run import Run
from tfcodemod.report.text import counted
from tfcodemod.rule.finding import Finding
from tfcodemod.rule.rule import Rule

_SUBJECTS = {
    "python": "Update the code for today's Python and NumPy",
    "tf1": "Run TensorFlow 1 code on tf.compat.v1",
    "core": "Repair fragile uses of TensorFlow",
    "keras": "Keep Keras code on its old behaviour",
    "libraries": "Replace the libraries that TensorFlow removed",
    "dependencies": "Update the pinned dependencies",
    "custom": "Apply the project's own migration rules",
}


class Commit(NamedTuple):
    message: str
    files: Mapping[str, bytes | None]  # None removes the file.


def commits_for(run: Run, on_compat: Outcome, whole: Outcome, refusal: Refusal) -> Iterator[Commit]:
    """A fix comes with those that it needs, whatever their group. The last state is `whole`."""
    rules = run.catalogue.rules
    results = dict.fromkeys(it.conversion.result for it in whole.programs if not it.stops)
    last = on_compat if results else whole
    applied = set(on_compat.applied)
    leading = [finding for finding in on_compat.applied if not finding.on_demand]
    present = {rules[finding.rule].group for finding in leading}
    groups = [group for group in dict.fromkeys(r.group for r in rules.values()) if group in present]
    before = Outcome()
    for number, group in enumerate(groups, start=1):
        chosen = [finding for finding in leading if rules[finding.rule].group in groups[:number]]
        chosen = [f for f in run.providers.with_needs(chosen, on_demand_only=False) if f in applied]
        after = last if number == len(groups) else apply(run, chosen, refusal)
        if files := _difference(before, after):
            done = set(before.applied)
            fixed = [finding for finding in after.applied if finding not in done]
            subject = _SUBJECTS.get(group, f"Apply the {group} rules")
            yield Commit(_message(subject, fixed, rules), files)
            before = after
    if results:
        fixed = [finding for finding in whole.applied if finding.rule not in rules]
        subject = f"Convert to {' and '.join(results)}"
        yield Commit(_message(subject, fixed, rules_of(run)), _difference(before, whole))


def _difference(before: Outcome, after: Outcome) -> dict[str, bytes | None]:
    originals = {path: old for path, old, _ in (*before.changes, *after.changes)}
    was, now = (
        originals | {path: new for path, _, new in each.changes} for each in (before, after)
    )
    return {path: content for path, content in now.items() if content != was[path]}


def _message(subject: str, fixed: Sequence[Finding], rules: Mapping[str, Rule]) -> str:
    reasons = (
        textwrap.fill(f"{name} ({counted(count, 'place')}): {rules[name].summary}", 72)
        for name, count in Counter(finding.rule for finding in fixed).most_common()
    )
    return "\n\n".join([subject, *reasons])
