"""The `tfcodemod` command."""

import importlib
import io
import sys
from typing import Any

import click

from tfcodemod.errors import UserError
from tfcodemod.version import VERSION

_COMMANDS = ("migrate", "check", "review", "verify", "bot", "rules", "undo")
_INTERRUPTED = 130


class _Commands(click.Group):
    """Imports only the command that runs, and turns our errors into messages."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(
            importlib.import_module(f"tfcodemod.cli.{cmd_name}"), cmd_name
        )
        return command

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except UserError as error:
            click.echo(f"error: {error}", err=True)
            ctx.exit(2)
        except KeyboardInterrupt:
            click.echo("\nInterrupted.", err=True)
            ctx.exit(_INTERRUPTED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="tfcodemod")
def main() -> None:
    """Rewrite legacy TensorFlow code so that it runs today and computes the same numbers.

    Exit status: 0 nothing is left, 1 findings are left, 2 an error.
    """
