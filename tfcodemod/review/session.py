"""The questions of a review, and the answers so far."""

from collections.abc import Iterable, Iterator, Mapping
from enum import Enum
from typing import NamedTuple

from tfcodemod.engine.run import Run
from tfcodemod.engine.selection import with_needs_met
from tfcodemod.engine.stages.edits import collisions
from tfcodemod.rule.finding import Finding, Grade


class Choice(str, Enum):
    ACCEPT = "accept"
    DECLINE = "decline"
    IGNORE = "ignore"


class Answer(NamedTuple):
    choice: Choice
    edited: Finding | None = None  # The finding with the user's own edits in its fix.


class Question(NamedTuple):
    finding: Finding
    needed: list[Finding]  # Fixes with no answer yet, which are accepted along with it.

    @property
    def grade(self) -> Grade:
        grades = {each.grade for each in (self.finding, *self.needed)}
        return Grade.UNSAFE if Grade.UNSAFE in grades else Grade.SAFE

    def accepted(self, edited: Finding | None = None) -> dict[Finding, Answer]:
        answers = dict.fromkeys(self.needed, Answer(Choice.ACCEPT))
        return answers | {self.finding: Answer(Choice.ACCEPT, edited)}


class Session:
    """`earlier` are the answers of a review that stopped. What it accepted is written already."""

    def __init__(self, run: Run, earlier: Mapping[Finding, Answer]) -> None:
        self.run = run
        self.fixes = [f for f in run.findings if f.fix and not f.on_demand]
        self._found = set(run.findings)
        self._written = {f: a for f, a in earlier.items() if a.choice is not Choice.DECLINE}
        declined = {f: a for f, a in earlier.items() if a.choice is Choice.DECLINE}
        # One item a key press, so that an interrupt leaves no answer half recorded.
        self._steps = [declined] if declined else []

    @property
    def answers(self) -> dict[Finding, Answer]:
        return self._written | {f: answer for step in self._steps for f, answer in step.items()}

    def questions(self) -> Iterator[Question]:
        """Those still open. A fix that needs a declined one is not among them."""
        answers = self.answers
        for finding in self.fixes:
            if finding not in answers and (question := self._question(finding, answers)):
                yield question

    def record(self, answers: Mapping[Finding, Answer]) -> None:
        self._steps.append(dict(answers))

    def accept(self, questions: Iterable[Question]) -> None:
        self.record({f: answer for each in questions for f, answer in each.accepted().items()})

    def decline(self, questions: Iterable[Question]) -> None:
        self.record({question.finding: Answer(Choice.DECLINE) for question in questions})

    def go_back(self) -> bool:
        """Takes back the last answer, if there is one."""
        return bool(self._steps and self._steps.pop())

    def _question(self, finding: Finding, answers: Mapping[Finding, Answer]) -> Question | None:
        group, seen = [finding], {finding}
        for member in group:
            for provider in self.run.providers.needed_by(member):
                is_refused = provider in answers and answers[provider].choice is not Choice.ACCEPT
                if provider in self._found and provider not in seen and not is_refused:
                    seen.add(provider)
                    group.append(provider)
        possible = with_needs_met(group)
        if finding not in possible:
            return None
        return Question(finding, [f for f in possible[1:] if f not in answers and not f.on_demand])


def accepted_fixes(answers: Mapping[Finding, Answer]) -> list[Finding]:
    """Where the user's own edit and a rule's change the same text, the user's wins."""
    edited = [answer.edited for answer in answers.values() if answer.edited]
    plain = [f for f, answer in answers.items() if answer == Answer(Choice.ACCEPT)]
    return edited + [f for f in plain if not any(collisions([own, f]) for own in edited)]
