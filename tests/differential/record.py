"""Records what the differential programs print on the old versions.

python -m tests.differential.record [AREA | NAME | AREA/NAME]...
"""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import click

from tests.differential.catalogue import KEPT, all_programs
from tests.program_runner import Outcome, run_program


def run_on_python2(folder, python, environment):
    """The fork server needs Python 3 and TensorFlow, and these programs need neither."""
    command = [python, "-B", "main.py"]
    done = subprocess.run(
        command, cwd=folder, env=os.environ | environment, capture_output=True, encoding="utf-8"
    )
    version = subprocess.run([python, "--version"], capture_output=True, text=True).stderr
    return Outcome(done.returncode, done.stdout, done.stderr, version.strip())


def record(program):
    """Record one program, or return why that failed."""
    variable = program.setting("interpreter")
    if variable not in os.environ:
        return f"set {variable} to the old interpreter"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "project")
        program.copy_to(folder)
        (folder / KEPT).mkdir()
        run = run_on_python2 if variable == "TFCODEMOD_PY27_PYTHON" else run_program
        outcome = run(folder, python=os.environ[variable], environment={"RECORDING": "1"})
        if outcome.status or not outcome.stdout:
            last_lines = "\n".join(outcome.stderr.splitlines()[-12:])
            return f"status {outcome.status}, {len(outcome.stdout)} characters\n{last_lines}"
        program.recording.parent.mkdir(parents=True, exist_ok=True)
        program.recording.write_text(f"# {outcome.versions}\n{outcome.stdout}", "utf-8")
        shutil.rmtree(program.kept_files, ignore_errors=True)
        if any((folder / KEPT).iterdir()):
            shutil.copytree(folder / KEPT, program.kept_files)
    return None


@click.command(help=__doc__)
@click.argument("names", nargs=-1)
def main(names):
    chosen = [
        program
        for program in all_programs()
        if not names or {program.name, *program.name.split("/")} & set(names)
    ]
    if not chosen:
        raise click.UsageError("no program has such a name or area")
    failed = 0
    for program in chosen:
        if reason := record(program):
            failed += 1
            click.echo(f"{program.name}: {reason}\n", err=True)
    click.echo(f"{len(chosen) - failed} recorded, {failed} failed")
    raise SystemExit(1 if failed else 0)


if __name__ == "__main__":
    main()
