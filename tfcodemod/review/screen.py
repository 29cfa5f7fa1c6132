"""What a review shows. It scrolls, so that a long diff needs no pager."""

import os
from collections import Counter
from collections.abc import Mapping

from rich.console import Console
from rich.table import Table
from rich.text import Text

from tfcodemod.report.markup import split_code, visible
from tfcodemod.report.text import GRADE_COLOURS, counted
from tfcodemod.review.diff_view import diff_lines
from tfcodemod.review.preview import Preview
from tfcodemod.review.session import Question
from tfcodemod.rule.finding import Grade

_MOST_NAMED = 8
_GRADE_MEANINGS = {
    Grade.SAFE: "keeps behaviour, or repairs what cannot work",
    Grade.UNSAFE: "a guess, so read it",
}


class Screen:
    def __init__(self) -> None:
        self._console = Console(color_system=None if os.environ.get("NO_COLOR") else "auto")

    def say(self, message: str, style: str = "") -> None:
        self._console.print(self._prose(message, style))

    def question(self, question: Question, number: int, total: int) -> None:
        finding, place, grade = question.finding, question.finding.place, question.grade
        where = f", cell {place.cell}, line {place.cell_line}" if place.cell else f":{place.line}"
        self._console.print()
        self._console.rule(Text(f"Fix {number} of {total}"), style="dim", align="left")
        self._console.print(
            Text.assemble(
                (f"{visible(finding.path)}{where}  ", "bold"),
                (f"{finding.rule}  ", "bold cyan"),
                (grade.value, f"bold {GRADE_COLOURS[grade]}"),
                (f": {_GRADE_MEANINGS[grade]}", "dim"),
            )
        )
        self.say(finding.message)
        if finding.evidence:
            self.say(f"Why: {finding.evidence}")
        for rule, count in Counter(each.rule for each in question.needed).items():
            self.say(f"Comes with {counted(count, 'fix')} of {rule}, which it needs.")
        for guess in (each for each in question.needed if each.grade is Grade.UNSAFE):
            self.say(f"Unsafe, in {guess.path}:{guess.place.line}: {guess.message}")

    def changes(self, preview: Preview, own_path: str) -> None:
        for path, edited in preview.edited.items():
            self._console.print()
            if path != own_path:
                self.say(path, "bold")
            plain = not self._console.color_system
            for line in diff_lines(edited, self._console.width, plain=plain):
                self._console.print(line, soft_wrap=True)
        if preview.added:
            names, rest = sorted(preview.added), len(preview.added) - _MOST_NAMED
            lines = counted(sum(text.count("\n") for text in preview.added.values()), "line")
            listed = ", ".join(names[:_MOST_NAMED]) + f" and {rest} more" * (rest > 0)
            self._console.print()
            self.say(f"Writes {counted(len(names), 'file')} of {lines}: {listed}", "green")

    def keys(self, names: Mapping[str, str]) -> None:
        """In lines that break between keys only."""
        lines = [Text()]
        for key, name in names.items():
            item = Text.assemble((key, "bold cyan"), f" {name}  ")
            if lines[-1].cell_len + item.cell_len > self._console.width:
                lines.append(Text())
            lines[-1].append(item)
        self._console.print(Text(), *lines, sep="\n")

    def help(self, meanings: Mapping[str, str]) -> None:
        table = Table.grid(padding=(0, 2))
        for key, meaning in meanings.items():
            table.add_row(Text(key, "bold cyan"), self._prose(meaning))
        self._console.print(table)

    def _prose(self, message: str, style: str = "") -> Text:
        if not self._console.color_system:
            return Text(visible(message))
        parts = enumerate(split_code(visible(message)))
        return Text.assemble(*((part, "cyan" * (at % 2)) for at, part in parts), style=style)
