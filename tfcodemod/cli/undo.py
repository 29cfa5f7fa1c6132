"""`tfcodemod undo`."""

import click

from tfcodemod.errors import UserError
from tfcodemod.report.markup import visible
from tfcodemod.report.text import counted
from tfcodemod.source.root import find_root
from tfcodemod.source.undo import revert


@click.command()
@click.argument("path", required=False, type=click.Path(exists=True))
def undo(path: str | None) -> None:
    """Take back the last migrate or review. Again, the one before.

    A file that was edited since then is left as it is, and so is what it imports.
    """
    root = find_root([path] if path else [])
    undone = revert.undo(root)
    if undone is None:
        raise UserError(f"There is nothing to undo in {root}.")
    for name, error in undone.failures:
        click.echo(visible(f"{name}:{error.line}: error: {error.cause}"), err=True)
    removed = f", and removed {len(undone.removed)}" if undone.removed else ""
    click.echo(f"Restored {counted(len(undone.restored), 'file')}{removed}.")
    click.get_current_context().exit(2 if undone.failures else 0)
