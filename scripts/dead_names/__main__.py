"""Migrates public repositories, and lists the library names that then fail with no finding.

    python -m scripts.dead_names CHECKOUTS --python CURRENT_PYTHON

CHECKOUTS has a clone OWNER+NAME of each repository in repositories.txt. Copies are migrated.
Nothing of tfcodemod's analysis is used to find the names, and no repository's code is run.
"""

import json
import os
import shlex
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from scripts.dead_names.mentions import Mention, mentions_in, on_keras_2

_HERE = Path(__file__).parent
_WITHOUT_FINDING = "fail with no finding"


def _errors(python: str, project: Path, mentions: list[Mention], keras_2: bool) -> dict[str, str]:
    question = {
        "names": sorted({mention.name for mention in mentions}, key=lambda n: (":" in n, n)),
        "support": [str(folder) for folder in project.rglob("tf_legacy")],
    }
    answer = project.parent / "answer.json"
    subprocess.run(
        [python, "-I", _HERE / "resolve.py", answer],
        input=json.dumps(question).encode(),
        cwd=project.parent,
        env={**os.environ, "TF_USE_LEGACY_KERAS": str(int(keras_2)), "MPLBACKEND": "Agg"},
        capture_output=True,
        check=True,
    )
    return json.loads(answer.read_bytes())


def _report_after_migrating(tool: list[str], project: Path) -> dict[str, Any]:
    for command in (["migrate"], ["check", "--format=json"]):
        ran = subprocess.run([*tool, *command, "--no-cache"], cwd=project, capture_output=True)
    return json.loads(ran.stdout)


def _lines_before_cell(project: Path, finding: dict[str, Any]) -> int:
    """A report counts the lines of a notebook's JSON, where each line of a cell has its own."""
    if finding["cell"] is None:
        return 0
    above = (project / finding["path"]).read_bytes().splitlines()[: finding["line"]]
    return max(n for n, line in enumerate(above, 1) if line.lstrip().startswith(b'"source"'))


def _verdicts(python: str, tool: list[str], project: Path) -> Iterator[tuple[str, Mention, str]]:
    report = _report_after_migrating(tool, project)
    reported = {
        (found["path"], found["cell"], line - _lines_before_cell(project, found))
        for found in report["findings"]
        for line in range(found["line"], found["end_line"] + 1)
    }
    mentions = list(mentions_in(project))
    with_keras_2 = on_keras_2(project)
    for keras_2 in (False, True):
        group = [mention for mention in mentions if (mention.path in with_keras_2) == keras_2]
        errors = _errors(python, project, group, keras_2) if group else {}
        for mention in group:
            if not (error := errors.get(mention.name)):
                yield "resolve", mention, ""
            elif mention.is_guarded:
                yield "fail behind a guard", mention, error
            elif any((mention.path, *place) in reported for place in mention.places):
                yield "fail with a finding", mention, error
            elif error == "not installed":
                yield "are of a package that is not installed", mention, error
            else:
                yield _WITHOUT_FINDING, mention, error


@click.command(help=__doc__)
@click.argument("checkouts", type=click.Path(exists=True, path_type=Path))
@click.argument("only", nargs=-1)
@click.option("--python", required=True, help="Has TensorFlow and what the repositories import.")
@click.option("--tool", default="tfcodemod", help="The command to migrate with.")
def main(checkouts: Path, only: tuple[str, ...], python: str, tool: str) -> None:
    lines = (_HERE / "repositories.txt").read_text("utf-8").splitlines()
    counts: Counter[str] = Counter()
    for name in only or [line.split()[0] for line in lines if not line.startswith("#")]:
        with tempfile.TemporaryDirectory() as scratch:
            folder = name.replace("/", "+")
            project = Path(scratch, folder.partition("+")[2])
            shutil.copytree(checkouts / folder, project, symlinks=True)
            verdicts = _verdicts(python, shlex.split(tool), project)
            # A name counts once in a file.
            distinct = {(verdict, m.path, m.name): (m, error) for verdict, m, error in verdicts}
        for (verdict, *_), (mention, error) in distinct.items():
            counts[verdict] += 1
            if verdict == _WITHOUT_FINDING or (mention.is_import and "installed" in verdict):
                line = mention.places[0][1]
                click.echo(f"{name}: {mention.path}:{line}: {mention.name}: {error}")
    for verdict, count in counts.most_common():
        click.echo(f"{count} {verdict}")
    raise SystemExit(bool(counts[_WITHOUT_FINDING]))


main()
