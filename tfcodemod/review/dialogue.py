"""Shows each question, and does what its key says."""

from collections.abc import Iterator

import click

from tfcodemod.errors import FileError
from tfcodemod.review.editing import Draft
from tfcodemod.review.keyboard import read_key
from tfcodemod.review.preview import preview_of
from tfcodemod.review.screen import Screen
from tfcodemod.review.session import Answer, Choice, Question, Session
from tfcodemod.rule.finding import Grade

KEYS = {
    "y": ("yes", "Apply this fix."),
    "n": ("no", "Leave it. A fix that needs it is left too."),
    "e": ("edit", "Change its lines in $EDITOR, and apply that."),
    "a": ("all of rule", "Apply it, and the rest of this rule's. From a safe fix, only safe ones."),
    "f": ("all of file", "Apply it, and the rest of this file's. From a safe fix, only safe ones."),
    "s": ("skip rule", "Leave it, and the rest of this rule's."),
    "d": ("skip file", "Leave it, and the rest of this file's."),
    "i": ("ignore", "Leave it for good: write a `# tfcodemod: ignore[RULE]` comment."),
    "b": ("back", "Take back the last answer."),
    "q": ("quit", "Write what was accepted, and stop. The next review goes on from here."),
    "?": ("help", "Explain the keys, and this rule."),
}


class Dialogue:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._screen = Screen()

    def run(self) -> None:
        if self._session.answers:
            self._screen.say("Going on from the last review.")
        while question := next(self._session.questions(), None):
            self._show(question)
            if not self._ask(question):
                return

    def _show(self, question: Question) -> None:
        session = self._session
        total = len(session.fixes)
        self._screen.question(question, total + 1 - sum(1 for _ in session.questions()), total)
        try:
            preview = preview_of(session.run, question, session.answers)
        except FileError as error:
            self._screen.say(f"It cannot be applied: {error.cause}", "red")
        else:
            self._screen.changes(preview, question.finding.path)

    def _ask(self, question: Question) -> bool:
        """Returns once the question has an answer; False to quit."""
        draft = Draft(self._session.run, question.finding)
        while True:
            match key := self._key():
                case "q":
                    return False
                case "?":
                    self._screen.help({key: meaning for key, (_, meaning) in KEYS.items()})
                    rule = self._session.run.catalogue.rules[question.finding.rule]
                    self._screen.say(f"\n{rule.name}: {' '.join(rule.doc.split())}")
                case "b":
                    if self._session.go_back():
                        return True
                    self._screen.say("There is no answer to take back.")
                case "e":
                    if self._edit(question, draft):
                        return True
                case _:
                    self._answer(question, key)
                    return True

    def _key(self) -> str:
        self._screen.keys({key: name for key, (name, _) in KEYS.items()})
        key = read_key("Apply? ")
        while key not in KEYS:
            key = read_key("")
        click.echo(KEYS[key][0])
        return key

    def _edit(self, question: Question, draft: Draft) -> bool:
        try:
            edited = draft.edit()
        except FileError as error:
            self._screen.say(f"The edit is not taken: {error.cause}. `e` opens it again.", "red")
            return False
        if edited:
            self._session.record(question.accepted(edited))
        else:
            self._screen.say("Nothing was saved.")
        return bool(edited)

    def _answer(self, question: Question, key: str) -> None:
        if key == "i":
            self._session.record({question.finding: Answer(Choice.IGNORE)})
        elif key in "nsd":
            self._session.decline(self._covered(question, key))
        else:
            grades = (Grade.SAFE, question.grade)
            self._session.accept(q for q in self._covered(question, key) if q.grade in grades)

    def _covered(self, question: Question, key: str) -> Iterator[Question]:
        if key in "yn":
            return iter([question])
        field = "rule" if key in "as" else "path"
        wanted = getattr(question.finding, field)
        return (q for q in self._session.questions() if getattr(q.finding, field) == wanted)
