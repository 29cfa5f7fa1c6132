"""The options that `migrate`, `check`, `review` and `bot` share, and the run that they describe."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click

from tfcodemod.cli.progress import progress_bar
from tfcodemod.engine.catalogue import targets
from tfcodemod.engine.pool import collect_rarely
from tfcodemod.engine.run import Run
from tfcodemod.engine.settings import ORIGINS, Settings, load_settings, origins_in
from tfcodemod.errors import UserError
from tfcodemod.report.table import Report
from tfcodemod.report.text import problem_line
from tfcodemod.source.root import real_path

Command = TypeVar("Command", bound=Callable[..., Any])


def _names(_: click.Context, __: click.Parameter, given: Sequence[str]) -> tuple[str, ...]:
    return tuple(name.strip() for text in given for name in text.split(",") if name.strip())


_OPTIONS = [
    click.option(
        "--select",
        multiple=True,
        callback=_names,
        metavar="RULES",
        help="Only these rules or groups, and what their fixes need.",
    ),
    click.option(
        "--ignore", multiple=True, callback=_names, metavar="RULES", help="Not these rules."
    ),
    click.option("--unsafe/--no-unsafe", default=None, help="Also apply the good guesses."),
    click.option(
        "--from",
        "stated",
        multiple=True,
        callback=_names,
        metavar="[PATH=]ORIGIN",
        help=f"What the code, or that under PATH, was written for: {', '.join(ORIGINS)}. "
        "By default, each program's own evidence tells.",
    ),
    click.option(
        "--target",
        type=click.Choice(list(targets())),
        help="What the code is to become. "
        + " ".join(f"{name}: {target.summary}." for name, target in targets().items()),
    ),
    click.option(
        "--program",
        multiple=True,
        type=click.Path(exists=True, dir_okay=False, resolve_path=True),
        help="Convert only this program, even if others that share its modules then break.",
    ),
    click.option(
        "--modern/--no-modern",
        default=None,
        help="In a conversion, take today's behaviour in place of a helper that keeps the old.",
    ),
    click.option(
        "--rules",
        multiple=True,
        type=click.Path(exists=True, dir_okay=False, resolve_path=True),
        help="A Python file of your own rules.",
    ),
    click.option(
        "--allow-project-rules",
        is_flag=True,
        help="Run the rule files that the project's settings name.",
    ),
    click.option("--exclude", multiple=True, metavar="PATTERN", help="Skip these, as .gitignore."),
    click.option(
        "--force-exclude/--no-force-exclude",
        default=None,
        help="Exclude and skip even paths that the command line names.",
    ),
    click.option("--jobs", "-j", type=click.IntRange(1), help="How many processes to use."),
    click.option("--no-cache", "cache", flag_value=False, default=None, help="Use no cache."),
]


def analysis_options(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def settings_for(
    root: Path, paths: Sequence[str], flags: Mapping[str, Any], *, trusts_project: bool = False
) -> Settings:
    """The project's settings, with the flags of `analysis_options` winning.

    Rule files are code. Those that the settings name run only for a command that `trusts_project`,
    or with --allow-project-rules.
    """
    flags = dict(flags)
    trusts_project |= flags.pop("allow_project_rules", False)
    start = Path(os.path.commonpath([real_path(path) for path in paths] or [root]))
    settings = load_settings(start if start.is_dir() else start.parent, root)
    if settings.rules and not trusts_project and not flags.get("rules"):
        raise UserError(
            "The project's settings name rule files, which are code that would be run. "
            "Pass --allow-project-rules if you trust it, or name files with --rules."
        )
    try:
        flags["stated"] = origins_in(flags.get("stated", ()), root)
    except ValueError as error:
        raise click.BadParameter(f"{error}.", param_hint="'--from'") from None
    flags["exclude"] = (*settings.exclude, *flags.get("exclude", ()))
    return settings.overridden(**flags)


@contextmanager
def started_run(
    root: Path,
    paths: Sequence[str],
    settings: Settings,
    overlay: Mapping[str, bytes | None] | None = None,
    *,
    fills_cache: bool = True,
) -> Iterator[Run]:
    collect_rarely()
    with (
        progress_bar() as progress,
        Run(root, paths, settings, progress, overlay, fills_cache=fills_cache) as run,
    ):
        yield run


def echo_problems(report: Report) -> None:
    for problem in report.problems:
        click.echo(problem_line(report, problem), err=True, color=wants_colour())


def wants_colour() -> bool | None:
    """None leaves it to whether the stream is a terminal."""
    return False if os.environ.get("NO_COLOR") else None
