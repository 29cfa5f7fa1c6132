"""Generates the table of Keras's names from real installs.

Run it on the current release, with tf-keras installed:

    python -m scripts.generate_keras_names OLD_PYTHON...

Each old interpreter has TensorFlow 1.15 and one release of standalone Keras.
"""

import ast
import importlib.util
import re
import sys
import tempfile
from pathlib import Path

import click

from scripts.generate_tables import write
from scripts.tables.survey import V1, Entries, Survey, last, merged, module_members, parent

_NOT_IMPORTED_BY_USERS = re.compile(
    r"test|benchmarks|dtensor|distribute|applications\.(?!imagenet)"
)


def by_module(entries: Entries) -> dict[str, str]:
    """The members of each module, as one string. What a module merely imports is left out."""
    members: dict[str, list[str]] = {}
    for name, entry in sorted(module_members(entries).items()):
        is_foreign = entry["kind"] == "module" and "walked" not in entry
        if "." in name and not is_foreign and last(name) not in ("api", "src"):
            members.setdefault(parent(name), []).append(last(name))
    return {module: " ".join(names) for module, names in members.items()}


def private_definitions() -> dict[str, str]:
    """The functions and classes that each of tf-keras's own modules defines."""
    spec = importlib.util.find_spec("tf_keras")
    assert spec and spec.origin, "tf-keras is not installed"
    source = Path(spec.origin).with_name("src")
    definitions = {}
    for path in sorted(source.rglob("*.py")):
        module = ".".join(("keras", *path.relative_to(source).with_suffix("").parts))
        body = ast.parse(path.read_bytes()).body
        names = [node.name for node in body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
        if names and not _NOT_IMPORTED_BY_USERS.search(module):
            definitions[module.removesuffix(".__init__")] = " ".join(sorted(set(names)))
    return definitions


@click.command(help=__doc__)
@click.argument("old_pythons", nargs=-1, required=True)
@click.option("--surveys", type=Path, help="Keep the surveys in this folder, and reuse them.")
def main(old_pythons: tuple[str, ...], surveys: Path | None) -> None:
    roots = ["keras", "tensorflow.keras"]
    with tempfile.TemporaryDirectory() as scratch:
        folder = (surveys or Path(scratch)).resolve()
        old = [
            Survey.take(python, roots, folder / f"keras{index}.json")
            for index, python in enumerate(old_pythons)
        ]
        keras3 = Survey.take(sys.executable, roots, folder / "keras_3.json")
        keras2_roots = ["tf_keras", f"{V1}.keras"]
        keras2 = Survey.take(sys.executable, keras2_roots, folder / "tf_keras.json", keras2=True)
    sections = {
        "standalone": merged(survey.under("keras") for survey in old),
        "tensorflow1": old[0].under("tensorflow.keras", "keras"),
        "v1": keras2.under(f"{V1}.keras", "keras"),
        "v2": keras2.under("tf_keras", "keras"),
        "keras3": keras3.under("keras"),
        "keras3_in_tensorflow": keras3.under("tensorflow.keras", "keras"),
    }
    table = {title: by_module(entries) for title, entries in sections.items()}
    table["private"] = private_definitions()
    write("tfcodemod/names/keras_names.json", table, [*old, keras2, keras3])


if __name__ == "__main__":
    main()
