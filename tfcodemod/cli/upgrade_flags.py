"""tf_upgrade_v2's flags, so that a script that calls it needs only the new command name."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import click

from tfcodemod.cli.options import Command
from tfcodemod.errors import UserError
from tfcodemod.source.write import current_bytes

_DEFAULT_REPORT = Path("report.txt")
_HEADING = "tfcodemod report\n\n"
_REPLACEABLE = (_HEADING.encode(), b"TensorFlow 2.0 Upgrade Script")


def _option(name: str, help_: str, **details: Any) -> Callable[[Any], Any]:
    return click.option(name, help=f"As in tf_upgrade_v2: {help_}.", **details)


_OPTIONS = [
    _option("--infile", "one file", type=click.Path(exists=True, dir_okay=False, path_type=Path)),
    _option("--outfile", "its result", type=click.Path(dir_okay=False, path_type=Path)),
    _option("--intree", "a folder", type=click.Path(exists=True, file_okay=False, path_type=Path)),
    _option("--outtree", "its result", type=click.Path(file_okay=False, path_type=Path)),
    _option("--inplace", "rewrite the input", is_flag=True),
    _option(
        "--copyotherfiles",
        "copy what is not Python to --outtree",
        type=bool,
        default=True,
        is_flag=False,
        flag_value=True,
    ),
    _option("--reportfile", "save the report", type=click.Path(dir_okay=False, path_type=Path)),
]


def upgrade_options(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


class UpgradeFlags(NamedTuple):
    infile: Path | None
    outfile: Path | None
    intree: Path | None
    outtree: Path | None
    inplace: bool
    copyotherfiles: bool
    reportfile: Path | None

    @property
    def source(self) -> Path | None:
        return self.infile or self.intree

    def check(self, has_other_input: bool) -> None:
        if (self.infile and self.intree) or (self.source and has_other_input):
            raise click.UsageError("--infile and --intree go with no other input or --output.")
        if (self.outfile and not self.infile) or (self.outtree and not self.intree):
            raise click.UsageError("--outfile goes with --infile, and --outtree with --intree.")
        if self.source and self.inplace == bool(self.outfile or self.outtree):
            output = "--outfile" if self.infile else "--outtree"
            raise click.UsageError(f"Give either {output} or --inplace.")

    def save_report(self, text: str) -> None:
        """report.txt by default, as tf_upgrade_v2 does, unless that is something else."""
        file = self.reportfile or _DEFAULT_REPORT
        try:
            is_free = self.source and (current_bytes(file) or _HEADING.encode()).startswith(
                _REPLACEABLE
            )
            if self.reportfile or is_free:
                file.write_text(_HEADING + text, "utf-8", "backslashreplace")
        except OSError as error:
            raise UserError(f"Cannot write the report to {file}: {error.strerror}.") from None
