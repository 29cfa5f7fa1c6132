"""Lets the user rewrite a fix in their editor."""

import dataclasses
import os
import re
from collections.abc import Iterator
from itertools import accumulate

import click

from tfcodemod.engine.apply import apply
from tfcodemod.engine.run import Run
from tfcodemod.engine.stages.edits import edits_by_file
from tfcodemod.errors import FileError
from tfcodemod.review.keyboard import undisturbed
from tfcodemod.rule.finding import Finding
from tfcodemod.rule.fix import Fix
from tfcodemod.source.diff import changed_blocks
from tfcodemod.source.edit import Edit

_WORD = re.compile(r"\w+|[ \t]+|.", re.DOTALL)


class Draft:
    """The lines that a fix changes in its own file. A text that was refused is kept to go on from.

    The fix's imports, and its parts in other files, stay as the rule made them.
    """

    def __init__(self, run: Run, finding: Finding) -> None:
        self._run = run
        self._finding = finding
        self._fix = finding.fix or Fix()
        source = run.source(finding.path)
        self._suffix = ".py" if source.is_notebook else os.path.splitext(finding.path)[1]
        bare = dataclasses.replace(finding, fix=Fix(self._fix.edits))
        edits = edits_by_file([bare]).get(finding.path, [])
        text = source.unmasked_text
        first, last = (edits[0].start, edits[-1].end) if edits else (finding.start, finding.start)
        self._start = text.rfind("\n", 0, first) + 1
        end = text.find("\n", last) % (len(text) + 1)
        self._old = text[self._start : end]
        pieces, done = [], self._start
        for edit in edits:
            pieces += [text[done : edit.start], edit.text]
            done = edit.end
        self._text = "".join(pieces) + text[done:end]

    def edit(self) -> Finding | None:
        """None if nothing was saved. Raises FileError for a result that cannot be written."""
        try:
            saved = click.edit(f"{self._text}\n", extension=self._suffix)
        except click.ClickException as error:
            raise FileError(error.message) from None
        except UnicodeError:
            raise FileError("the text is not UTF-8") from None
        if not saved or not saved.strip():
            return None
        self._text = saved.removesuffix("\n")
        edited = with_own_edits(self._finding, list(self._edits()))
        chosen = self._run.providers.with_needs([edited], on_demand_only=False)
        with undisturbed():  # An interrupt would leave the workers' answers unread.
            problems = apply(self._run, [f for f in chosen if f is not self._finding]).problems
        for problem in problems:
            raise FileError(f"{problem.path} {problem.cause.partition('. Try ')[0]}")
        return edited

    def _edits(self) -> Iterator[Edit]:
        """Word by word, so that other fixes on these lines still apply."""
        old, new = _WORD.findall(self._old), _WORD.findall(self._text)
        offsets = list(accumulate(map(len, old), initial=self._start))
        for block in changed_blocks(old, new):
            text = "".join(new[block.new_start : block.new_end])
            yield Edit(self._finding.path, offsets[block.old_start], offsets[block.old_end], text)


def with_own_edits(finding: Finding, edits: list[Edit]) -> Finding:
    """The finding, with these edits in place of those that its fix makes in its own file."""
    fix = finding.fix or Fix()
    elsewhere = [edit for edit in fix.edits if edit.path != finding.path]
    fix = dataclasses.replace(fix, edits=(*edits, *elsewhere))
    return dataclasses.replace(finding, fix=fix, is_edited=True)
