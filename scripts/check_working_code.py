"""Migrates current packages from PyPI, whose code works, and shows every safe fix for reading.

    python -m scripts.check_working_code FOLDER

Each is installed into FOLDER once, and migrated in memory. It comes without its history or its
requirements, so that only the code itself can tell that it is current.
"""

import subprocess
import sys
from collections import Counter
from pathlib import Path

import click

from tfcodemod.engine.apply import apply
from tfcodemod.engine.run import Run
from tfcodemod.engine.settings import Settings
from tfcodemod.source.patch import unified_diff

PACKAGES = Path(__file__).with_name("working_packages.txt").read_text("utf-8").split()


def installed(package: str, folder: Path) -> Path:
    target = folder / package
    if not target.exists():
        options = ["--quiet", "--no-deps", "--no-compile", "--only-binary=:all:"]
        command = [sys.executable, "-m", "pip", "install", *options, f"--target={target}", package]
        subprocess.run(command, check=True)
    return target


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, resolve_path=True, path_type=Path))
@click.argument("packages", nargs=-1)
def main(folder: Path, packages: tuple[str, ...]) -> None:
    totals: Counter[str] = Counter()
    for package in packages or PACKAGES:
        root = installed(package, folder)
        with Run(root, [root], Settings(cache=False)) as run:
            outcome = apply(run, run.automatic)
        edited = [change for change in outcome.changes if change.old is not None]
        (folder / f"{package}.patch").write_bytes(unified_diff(edited))
        rules = Counter(finding.rule for finding in outcome.applied if not finding.on_demand)
        asks = any(finding.doubts for finding in outcome.left)
        totals.update(packages=1, modules=len(run.modules), fixes=rules.total(), asked=asks)
        totals.update(changed=bool(edited), errors=len(run.problems + outcome.problems))
        click.echo(f"{package}: {dict(rules) or 'unchanged'}{', asks for --from' * asks}")
    click.echo(f"{dict(totals)}\nThe patches are in {folder}.")


if __name__ == "__main__":
    main()
