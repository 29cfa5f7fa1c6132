"""`tfcodemod bot`."""

import os
import shlex
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

import click

from tfcodemod.bot.checks import Checks
from tfcodemod.bot.environment import hidden_secrets
from tfcodemod.bot.git import Checkout
from tfcodemod.bot.hosting import SERVICES, Hosting, Remote
from tfcodemod.bot.job import Job
from tfcodemod.bot.keeper import Keeper
from tfcodemod.bot.workspace import Workspace
from tfcodemod.cli.options import analysis_options, settings_for, started_run
from tfcodemod.engine.run import Run
from tfcodemod.errors import UserError
from tfcodemod.report.markup import visible
from tfcodemod.source.root import real_path

_FOR_VERIFY = ("steps", "old_python", "new_python")


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, readable=False))
@click.option("--dry-run", is_flag=True, help="Show the commits and the request; send nothing.")
@click.option("--base", help="The branch to migrate. By default, the remote's default branch.")
@click.option("--branch", default="tfcodemod/migrate", show_default=True, help="The bot's branch.")
@click.option("--remote", default="origin", show_default=True, help="The remote to work on.")
@click.option("--forge", type=click.Choice(list(SERVICES)), help="Where it cannot be told.")
@click.option("--api-url", metavar="URL", help="Where it cannot be told from the remote.")
@click.option("--repository", metavar="OWNER/NAME", help="Where it cannot be told from the remote.")
@click.option(
    "--test", metavar="COMMAND", help="Run this on the new code. A failure makes a draft."
)
@click.option(
    "--verify", metavar="COMMAND", help="Compare its numbers on the old and the new code."
)
@click.option("--steps", type=click.IntRange(1), help="For --verify: stop after this many steps.")
@click.option("--old-python", metavar="PYTHON", help="For --verify: runs the old code.")
@click.option("--new-python", metavar="PYTHON", help="For --verify: runs the new code.")
@click.option(
    "--timeout",
    metavar="SECONDS",
    type=click.FloatRange(0, min_open=True),
    default=1800,
    show_default=True,
    help="For each run of --test and --verify.",
)
@analysis_options
def bot(paths: tuple[str, ...], dry_run: bool, base: str | None, branch: str, **flags: Any) -> None:
    """Open or update one pull request with the migration.

    Works in a clone of its own. The token comes from TFCODEMOD_TOKEN, GITHUB_TOKEN or GITLAB_TOKEN.
    Findings that are left go into the request, and do not make it exit with 1.
    """
    checks = _checks(flags)
    flags["cache"] = False  # It is kept by folder, and the clone's is a new one each time.
    checkout = Checkout.around(Path.cwd())
    remote, hosting = _connection(checkout, flags, dry_run)
    login = hosting.git_login if hosting else None
    body_limit = (hosting.service if hosting else SERVICES["github"]).body_limit

    def start_run(root: Path, in_clone: Sequence[str]) -> AbstractContextManager[Run]:
        return started_run(root, in_clone, settings_for(root, in_clone, flags))

    with hidden_secrets() as mask, _scratch_folder() as scratch:

        def say(text: str) -> None:
            click.echo(visible(mask(text.replace("\r\n", "\n"))))

        # The same name, since a project can be a package that imports itself by it.
        workspace = Workspace(scratch / checkout.top.name, remote, login)
        base = base or workspace.default_branch()
        if base == branch:
            raise UserError(f"The bot's --branch must not be its base, {base}.")
        inside = [checkout.inside(path) for path in paths]
        job = Job(workspace, checkout.inside("."), inside, start_run, checks, body_limit, mask)
        keeper = Keeper(workspace, job, base, branch, say)
        forge = hosting.forge(base, branch, say) if hosting and not dry_run else None
        report = keeper.run(forge) if forge else keeper.rehearse()
    for problem in report.problems if report else ():
        click.echo(
            visible(mask(f"{problem.path}:{problem.line}: error: {problem.cause}")), err=True
        )
    click.get_current_context().exit(2 if report and report.problems else 0)


def _checks(flags: dict[str, Any]) -> Checks:
    """Takes its own flags out of `flags`."""
    try:
        verify = shlex.split(flags.pop("verify") or "")
    except ValueError as error:
        raise click.UsageError(f"Cannot read the command of --verify: {error}.") from None
    given = {name: value for name in _FOR_VERIFY if (value := flags.pop(name))}
    if given and not verify:
        raise click.UsageError("--steps, --old-python and --new-python go with --verify COMMAND.")
    options = [
        f"--{name.replace('_', '-')}={value if name == 'steps' else _program(value)}"
        for name, value in given.items()
    ]
    return Checks(flags.pop("test"), verify, options, flags.pop("timeout"))


def _program(name: str) -> str:
    """An absolute path, since the clone lies elsewhere."""
    if found := shutil.which(name):
        return os.path.abspath(found)
    raise click.UsageError(f"{name} is not a program.")


def _connection(
    checkout: Checkout, flags: dict[str, Any], dry_run: bool
) -> tuple[Remote, Hosting | None]:
    """Takes its own flags out of `flags`. A dry run does without a token, an API and a remote."""
    name, *choices = (flags.pop(key) for key in ("remote", "forge", "api_url", "repository"))
    remote = Remote(str(checkout.top), host="", web="", path="")
    try:
        remote = Remote.parse(checkout.remote_url(name))
        return remote, Hosting(remote, *choices)
    except UserError as error:
        if not dry_run:
            raise
        click.echo(f"A real run would stop here: {error}", err=True)
        return remote, None


@contextmanager
def _scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="tfcodemod-", ignore_cleanup_errors=True) as folder:
        yield real_path(folder)
