"""Counts the uses of `tf.contrib` in some projects, and those that a migration leaves.

    python scripts/count_contrib_uses.py PROJECT...

Each project is migrated in a copy. A use is an expression that leads into `tensorflow.contrib`,
however that is imported. It is left if it, or an argument of its call, has a finding that was not
fixed. Exits with 1 if the migrated copy still has a use that no finding reports.
"""

import ast
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click

from tfcodemod.engine.migration import migrate_in_place
from tfcodemod.engine.parsing import parse_file
from tfcodemod.engine.run import Run
from tfcodemod.engine.settings import Settings
from tfcodemod.names.dotted import SUPPORT_PACKAGE, V1
from tfcodemod.rule.module import Module

SETTINGS = Settings(cache=False, jobs=1)
CONTRIB = ("tensorflow.contrib.", f"{V1}.contrib.")
PLACEHOLDERS = f"{SUPPORT_PACKAGE}.missing."


class Use(NamedTuple):
    name: str
    path: str
    line: int
    starts: set[int]  # of the expression, and of the keywords of its call


class Count(NamedTuple):
    uses: int
    left: list[Use]
    unreported: list[Use]


def uses_in(run: Run) -> Iterator[Use]:
    for path in run.modules:
        parsed = parse_file(path, run.data(path))
        module = Module(parsed.source, parsed.flow, run.project, run.root)
        for reference in module.references:
            node = reference.node
            if isinstance(node, ast.expr) and reference.spelled.startswith(
                (*CONTRIB, PLACEHOLDERS)
            ):
                call = module.call_of(node)
                starts = {
                    module.tree.start(n) for n in (node, *(call.node.keywords if call else ()))
                }
                yield Use(reference.spelled, path, node.lineno, starts)


def count(project: Path) -> Count:
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, project.name).resolve()
        shutil.copytree(project, copy, symlinks=True, ignore=shutil.ignore_patterns(".git"))
        with Run(copy, [copy], SETTINGS) as run:
            uses = list(uses_in(run))
            applied = set(migrate_in_place(run, run.automatic).applied)
            unfixed = {(f.path, f.start) for f in run.findings if f not in applied}
        left = [use for use in uses if any((use.path, start) in unfixed for start in use.starts)]
        with Run(copy, [copy], SETTINGS) as run:
            reported = {(f.path, f.start) for f in run.findings}
            unreported = [u for u in uses_in(run) if (u.path, min(u.starts)) not in reported]
    return Count(len(uses), left, unreported)


@click.command(help=__doc__)
@click.argument("projects", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def main(projects: tuple[Path, ...]) -> None:
    counts: list[Count] = []
    for project in filter(Path.is_dir, projects):
        counts.append(found := count(project))
        click.echo(f"{project.name}: {found.uses} uses, {len(found.left)} left")
        for use in found.unreported:
            click.echo(f"  not reported: {use.path}:{use.line}: {use.name}")
    blocked = Counter(name for each in counts for name in {use.name for use in each.left})
    for name, number in blocked.most_common():
        click.echo(f"{number:4} {name}")
    users = [each for each in counts if each.uses]
    total = sum(each.uses for each in users)
    unreported = sum(len(each.unreported) for each in users)
    fixed = total - sum(len(each.left) for each in users) - unreported
    click.echo(
        f"{len(users)} of {len(counts)} projects use tf.contrib, and "
        f"{sum(not (each.left or each.unreported) for each in users)} of them are fixed entirely. "
        f"{fixed} of {total} uses are fixed ({fixed / max(total, 1):.1%}); "
        f"{unreported} of the others have no finding."
    )
    raise SystemExit(1 if unreported else 0)


if __name__ == "__main__":
    main()
