"""Asks about each program's conversion as one change, once the fixes before it are written."""

from collections.abc import Sequence
from functools import partial

import click

from tfcodemod.engine.apply import Outcome, apply
from tfcodemod.engine.conversion.converting import converted
from tfcodemod.engine.migration import write_outcome
from tfcodemod.engine.pending.remember import with_pending
from tfcodemod.engine.run import Run
from tfcodemod.review.keyboard import read_key, until_stopped
from tfcodemod.review.preview import Edited, Preview
from tfcodemod.review.screen import Screen
from tfcodemod.rule.target import Conversion
from tfcodemod.source.read import read_source
from tfcodemod.source.write import Change, why_unwritable

_KEYS = {"y": "yes", "n": "no", "q": "quit"}


def review_conversions(run: Run) -> Outcome:
    refusal = partial(why_unwritable, run.root)
    outcome = converted(run, apply(run, ()), refusal, _Asker().consents)
    return write_outcome(run, with_pending(run, outcome))


class _Asker:
    def __init__(self) -> None:
        self._screen = Screen()
        self._key = ""

    def consents(self, to: Conversion, programs: Sequence[str], changes: Sequence[Change]) -> bool:
        if self._key != "q":
            self._key = "q"  # unless an answer comes
            until_stopped(partial(self._ask, to, programs, changes))
        return self._key == "y"

    def _ask(self, to: Conversion, programs: Sequence[str], changes: Sequence[Change]) -> None:
        self._screen.say(f"\nConverts {', '.join(programs)} to {to.result}, whole.", "bold")
        edited = {}
        for path, *contents in changes:
            before, after = (read_source(path, it or b"").unmasked_text for it in contents)
            edited[path] = Edited(before, after, {n: n for n in range(1, before.count("\n") + 2)})
        self._screen.changes(Preview(edited, {}), "")
        self._screen.keys(_KEYS)
        key = read_key("Convert? ")
        while key not in _KEYS:
            key = read_key("")
        click.echo(_KEYS[key])
        self._key = key
