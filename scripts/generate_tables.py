"""Generates the tables of TensorFlow's names from real installs.

Run it on the current release, with tf-keras installed:

    python -m scripts.generate_tables OLD_PYTHON...

Give the old interpreters oldest first, starting with TensorFlow 0.12.
The last one with TensorFlow 1 must have 1.15.5.
"""

import json
import sys
import tempfile
from pathlib import Path
from typing import Any

import click

from scripts.tables.eras import era_names
from scripts.tables.existing import public_names, signatures
from scripts.tables.private import is_version1, private_names
from scripts.tables.survey import V1, V2, Survey

ROOT = Path(__file__).parent.parent
FORMAT_VERSION = 1


def write(path: str, table: dict[str, Any], surveys: list[Survey]) -> None:
    """Write JSON with one line for each entry of each section, which keeps diffs readable."""
    sources = [f"{name} {version}" for each in surveys for name, version in each.versions.items()]
    sections = [f'"version": {FORMAT_VERSION}', f'"from": {json.dumps([*dict.fromkeys(sources)])}']
    for title, section in table.items():
        if isinstance(section, dict):
            lines = (f'"{key}": {json.dumps(section[key])}' for key in sorted(section))
            sections.append(f'"{title}": {{\n' + ",\n".join(lines) + "\n}")
        else:
            sections.append(f'"{title}": {json.dumps(section, indent=0)}')
    (ROOT / path).write_text("{\n" + ",\n".join(sections) + "\n}\n", "utf-8")


def generate(old_pythons: tuple[str, ...], folder: Path) -> None:
    old = [
        Survey.take(python, ["tensorflow", "private"], folder / f"old{index}.json")
        for index, python in enumerate(old_pythons)
    ]
    first = [survey for survey in old if is_version1(survey)]
    second = old[len(first) :]
    keras3 = Survey.take(sys.executable, ["tensorflow", "keras"], folder / "keras3.json")
    roots = ["tensorflow", V1, V2, "tf_keras", "private"]
    today = Survey.take(sys.executable, roots, folder / "today.json", keras2=True)

    eras = era_names(first, [*second, today, keras3])
    write("tfcodemod/knowledge/tensorflow/era_names.json", eras, [*old, today, keras3])
    write("transforms/tables/tensorflow_public.json", public_names(today, keras3), [today, keras3])
    write("transforms/tables/tensorflow_private.json", private_names(old, today), [*old, today])
    write("tests/tf1/signatures_1_15.json", signatures(first[-1]), first[-1:])


@click.command(help=__doc__)
@click.argument("old_pythons", nargs=-1, required=True)
@click.option("--surveys", type=Path, help="Keep the surveys in this folder, and reuse them.")
def main(old_pythons: tuple[str, ...], surveys: Path | None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = (surveys or Path(scratch)).resolve()
        folder.mkdir(exist_ok=True)
        generate(old_pythons, folder)


if __name__ == "__main__":
    main()
