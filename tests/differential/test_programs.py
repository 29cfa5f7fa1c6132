"""Each old program, once migrated, prints on the current release what it printed before."""

import shutil

import pytest
from click.testing import CliRunner

from tests.differential.catalogue import KEPT, all_programs
from tests.differential.comparison import differences
from tests.program_runner import run_program
from tfcodemod.cli.main import main


def migrate(folder, options):
    """Migrate in place, and return the project's files."""
    result = CliRunner().invoke(main, ["migrate", str(folder), *options], catch_exceptions=False)
    assert result.exit_code in (0, 1), result.output
    return {
        path: path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and ".tfcodemod" not in path.parts
    }


@pytest.mark.parametrize("program", all_programs(), ids=lambda program: program.name)
def test_migrated_program_prints_what_the_old_one_did(program, tmp_path):
    _versions, _, recorded = program.recording.read_text("utf-8").partition("\n")
    folder = tmp_path / "project"
    program.copy_to(folder)
    options = program.setting("options").split()
    migrated = migrate(folder, options)
    assert migrate(folder, options) == migrated, "a second migration changed it again"
    if program.kept_files.exists():
        shutil.copytree(program.kept_files, folder / KEPT)

    outcome = run_program(folder)

    assert outcome.status == 0, f"in {folder}:\n{outcome.stderr[-3000:]}"
    changed = differences(recorded, outcome.stdout, float(program.setting("tolerance")))
    assert not changed, "\n".join(f"old: {old}\nnew: {new}" for old, new in changed)
