"""The contrib tables agree with the installed release, and with the docs."""

import json
from pathlib import Path

from tfcodemod.transforms.compat.copying._support_sources import is_support_module
from tfcodemod.transforms.compat.libraries._catalog import facades, look_up, namespaces

from scripts import list_replacements
from tests.libraries.projects import migrated
from tests.program_runner import run_program
from tfcodemod.names.own_output import FACADES

PAGE = Path(__file__).parents[2] / "docs" / "replacements.md"
CHECK = """\
import os
os.environ["TF_USE_LEGACY_KERAS"] = "1"
import importlib
for name in {names}:
    facade, member = name.split(".")
    getattr(importlib.import_module("tf_legacy." + facade), member)
print("checked")
"""


def test_every_replacement_can_be_imported(tmp_path):
    symbols = [look_up(f"{old.name}.{name}") for old in facades().values() for name in old.members]
    names = sorted({symbol.in_facade for symbol in symbols if not symbol.is_missing})
    assert len(names) > 500
    migrated(
        tmp_path, {"uses.py": "import tf_legacy\n" + "".join(f"tf_legacy.{n}\n" for n in names)}
    )
    (tmp_path / "main.py").write_text(CHECK.format(names=names))

    outcome = run_program(tmp_path)

    assert outcome.stdout == "checked\n", outcome.stderr


def test_facades_and_support_modules_have_distinct_names():
    old_modules = set(namespaces().values())
    assert len(facades()) == len(old_modules)
    assert not [name for name in facades() if is_support_module(name)]


def test_analysis_knows_what_each_facade_stands_for(request):
    table = {facade: old.name for facade, old in sorted(facades().items())}
    if request.config.getoption("--update-golden"):
        FACADES.write_text(json.dumps(table, indent=1) + "\n", "utf-8")
    assert json.loads(FACADES.read_bytes()) == table


def test_docs_list_the_replacements(request):
    if request.config.getoption("--update-golden"):
        PAGE.write_text(list_replacements.page(), "utf-8")
    assert PAGE.read_text("utf-8") == list_replacements.page()
