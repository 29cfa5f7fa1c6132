"""The `verify` command."""

import math
import os
import signal
import sys
from pathlib import Path
from typing import Any

import click
from packaging.requirements import Requirement

from tfcodemod.engine.catalogue import targets
from tfcodemod.engine.settings import load_settings
from tfcodemod.errors import UserError
from tfcodemod.report.markup import visible
from tfcodemod.source.root import find_root, is_shared_folder, real_path
from tfcodemod.verify.answers import formats
from tfcodemod.verify.comparison.basis import basis_of
from tfcodemod.verify.comparison.tolerance import Tolerance
from tfcodemod.verify.project import Verification, interpreter
from tfcodemod.verify.reference import Reference, load_reference
from tfcodemod.verify.result import Result
from tfcodemod.verify.running.runner import Job
from tfcodemod.verify.running.sides import Code, earlier_code

_FILE = click.Path(dir_okay=False, path_type=Path)


def _finite(context: click.Context, option: click.Parameter, number: float | None) -> float | None:
    if number is not None and not math.isfinite(number):
        raise click.BadParameter(f"{number} is not a finite number.")
    return number


_TOLERANCE: dict[str, Any] = {
    "type": click.FloatRange(min=0),
    "callback": _finite,
    "show_default": True,
}


@click.command(context_settings={"allow_interspersed_args": False})
@click.argument("command", nargs=-1, type=click.UNPROCESSED)
@click.option(
    "--against",
    "--before",
    "before",
    metavar="REV",
    help="Take the old code from this git revision.",
)
@click.option(
    "--target",
    type=click.Choice(list(targets())),
    help="What a copy is migrated to, where the project itself is not migrated yet.",
)
@click.option("--unpaired", is_flag=True, help="Compare only the outcome, and not call by call.")
@click.option("--old-python", metavar="PYTHON", help="Run the old code with this interpreter.")
@click.option("--new-python", metavar="PYTHON", help="Run the new code with this interpreter.")
@click.option(
    "--with",
    "packages",
    metavar="PACKAGE",
    type=Requirement,
    multiple=True,
    help="Add this to built environments.",
)
@click.option(
    "--share",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="Link this data into the copies instead of copying it. The program can write to it.",
)
@click.option("--steps", type=click.IntRange(min=1), help="Stop after this many runs or batches.")
@click.option(
    "--timeout",
    metavar="SECONDS",
    type=click.FloatRange(min=0, min_open=True),
    callback=_finite,
    help="End each run, and all that it started, after this long.",
)
@click.option("--rtol", default=Tolerance().rtol, help="Relative tolerance.", **_TOLERANCE)
@click.option("--atol", default=Tolerance().atol, help="Absolute tolerance.", **_TOLERANCE)
@click.option("--format", "form", type=click.Choice(["text", "json", "markdown"]), default="text")
@click.option("--html", type=_FILE, help="Also write a page with both loss curves.")
@click.option("--save-reference", type=_FILE, help="Record the old side in this file, and stop.")
@click.option("--reference", type=_FILE, help="Compare the present tree with this recording.")
def verify(
    command: tuple[str, ...],
    before: str | None,
    target: str | None,
    unpaired: bool,
    old_python: str | None,
    new_python: str | None,
    packages: tuple[Requirement, ...],
    share: tuple[Path, ...],
    steps: int | None,
    timeout: float | None,
    rtol: float,
    atol: float,
    form: str,
    html: Path | None,
    save_reference: Path | None,
    reference: Path | None,
) -> None:
    """Run COMMAND on the old code and on the migrated code, and compare what they compute.

    For example: tfcodemod verify --steps 20 -- python train.py

    Exits with 0 if they agree, 1 if they differ, 2 on an error and 3 if they are not comparable.
    """
    if reference and (save_reference or old_python):
        raise click.UsageError("--reference stands in for the old side, so that is not run.")
    for output in filter(None, (html, save_reference)):
        if not output.parent.is_dir():
            raise UserError(f"Cannot write {output}: its folder does not exist.")
    root = _root()
    folder = real_path(".").relative_to(root)
    recorded = load_reference(reference) if reference else None
    if recorded:
        _check_same_job(recorded, command, steps)
        command, folder, steps = tuple(recorded.command), Path(recorded.folder), recorded.limit
    if not command:
        raise click.UsageError("Give the command to run, as in: verify -- python train.py")

    # Unwinding ends the program's process group, which no signal to this process reaches.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    job = Job(root, command, folder, steps, timeout, [real_path(path) for path in share])
    pythons = interpreter(old_python), interpreter(new_python)
    old, new = _sides(root, before, recorded)
    settings = load_settings(root, root).overridden(target=target)
    tolerance = Tolerance(rtol, atol)
    extra = [str(package) for package in packages]
    verification = Verification(job, old, new, settings, *pythons, extra, tolerance, _say, unpaired)
    if save_reference:
        outcome = verification.record_reference()
        if isinstance(outcome, Reference):
            _write(save_reference, outcome.dumps())
            basis = basis_of(outcome.runs.record, outcome.runs.record, True, tolerance)
            _say(f"Saved {save_reference}: {basis.inventory}.")
            return
    else:
        outcome = verification.run(recorded)
    _answer(outcome, form, html)


def _root() -> Path:
    if os.name != "posix":
        raise UserError("verify needs Linux or macOS. On Windows, run it under WSL.")
    root = find_root([])
    if is_shared_folder(root):
        raise UserError(f"verify would copy all of {root}. Run it in the project's own folder.")
    return real_path(root)


def _sides(root: Path, before: str | None, recorded: Reference | None) -> tuple[Code, Code | None]:
    """The old code, and the new unless it is still to be migrated."""
    present, earlier = Code(root, {}), earlier_code(root, before)
    if recorded and recorded.is_recording_of(present):
        _say("The present tree is the one that was recorded, so migrating a copy")
        return present, None
    if recorded:
        return earlier or present, present
    source = "the undo journal" if earlier else "the present tree, and migrating a copy"
    _say(f"Taking the old code from {before or source}")
    return (earlier, present) if earlier else (present, None)


def _check_same_job(recorded: Reference, command: tuple[str, ...], steps: int | None) -> None:
    if list(command) not in ([], recorded.command) or steps not in (None, recorded.steps):
        limit = f"--steps {recorded.steps}" if recorded.steps else "no --steps"
        raise UserError(
            f"The reference was recorded with `{' '.join(recorded.command)}` and {limit}. "
            "Leave out the command and --steps, or record it again."
        )


def _answer(result: Result, form: str, html: Path | None) -> None:
    renderers = {"text": formats.as_text, "json": formats.as_json, "markdown": formats.as_markdown}
    click.echo(renderers[form](result), nl=False)
    if html:
        from tfcodemod.verify.answers.page import as_html

        _write(html, as_html(result))
    sys.exit(result.verdict.exit_code)


def _say(message: str) -> None:
    click.echo(visible(message), err=True)


def _write(path: Path, text: str) -> None:
    try:
        path.write_text(text, "utf-8")
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from error
