"""`.tfcodemod/review.json`: where the last review stopped.

A fix can erase the evidence for another: with `print` converted, nothing shows that `/` was
integer division. So the next review reads the files as they were before, and repeats the answers.
"""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from tfcodemod.engine.run import Run
from tfcodemod.errors import UserError
from tfcodemod.report.fingerprint import digest as finding_digest
from tfcodemod.review.editing import with_own_edits
from tfcodemod.review.session import Answer, Choice
from tfcodemod.rule.finding import Finding
from tfcodemod.source.edit import Edit
from tfcodemod.source.state import state_folder, state_path
from tfcodemod.source.undo.record import decoded, digest, encoded
from tfcodemod.source.write import Change, is_project_file, write_atomically

VERSION = 1
_NAME = "review.json"


class Saved(NamedTuple):
    choice: Choice
    edits: list[Edit] | None


class Page(NamedTuple):
    """What is remembered of one file."""

    original: bytes | None  # None for a file that the review made.
    present: bytes  # As the review left it.
    answers: dict[str, Saved]


def load_bookmark(root: Path) -> dict[str, Page]:
    """The files that still are as the review left them. A bookmark that is unusable has none."""
    pages = {}
    with suppress(OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        content = json.loads(state_path(root, _NAME).read_bytes())
        for path, item in content["files"].items() if content["version"] == VERSION else ():
            if is_project_file(root, path) and (root / path).is_file():
                if digest(present := (root / path).read_bytes()) == item["sha256"]:
                    pages[path] = _page(path, item, present)
    return pages


def _page(path: str, item: Mapping[str, Any], present: bytes) -> Page:
    answers = {}
    for key, (choice, spans) in item["answers"].items():
        edits = spans and [Edit(path, int(start), int(end), str(new)) for start, end, new in spans]
        answers[key] = Saved(Choice(choice), edits)
    return Page(decoded(item["original"]) if "original" in item else present, present, answers)


def save_bookmark(root: Path, pages: Mapping[str, Page]) -> None:
    files = {
        path: {
            "sha256": digest(present),
            **({} if original == present else {"original": encoded(original)}),
            "answers": {
                key: [choice.value, None if edits is None else [edit[1:4] for edit in edits]]
                for key, (choice, edits) in answers.items()
            },
        }
        for path, (original, present, answers) in pages.items()
    }
    file = state_path(root, _NAME)
    try:
        if files:
            state_folder(root)
            write_atomically(file, json.dumps({"version": VERSION, "files": files}).encode())
        else:
            file.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"Cannot save the answers in {file}: {error.strerror}.") from None


def answers_in(pages: Mapping[str, Page], run: Run) -> dict[Finding, Answer]:
    answers = {}
    for finding in run.findings:
        page = pages.get(finding.path)
        if page and finding.fix and (saved := page.answers.get(_key(finding))):
            edited = None if saved.edits is None else with_own_edits(finding, saved.edits)
            answers[finding] = Answer(saved.choice, edited)
    return answers


def pages_for(
    run: Run, answers: Mapping[Finding, Answer], written: Iterable[Change]
) -> dict[str, Page]:
    pages = {f.path: Page(run.data(f.path), run.data(f.path), {}) for f in answers}
    pages |= {
        path: Page(original, present, {})
        for path, original, present in written
        if present is not None
    }
    for finding, (choice, edited) in answers.items():
        fix = edited and edited.fix
        edits = [edit for edit in fix.edits if edit.path == finding.path] if fix else None
        pages[finding.path].answers[_key(finding)] = Saved(choice, edits)
    return pages


def _key(finding: Finding) -> str:
    return finding_digest(finding.rule, finding.start, finding.end, finding.message)
