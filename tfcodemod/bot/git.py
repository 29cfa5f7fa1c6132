"""Runs git, and finds the checkout that the bot was started in."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from tfcodemod.errors import UserError
from tfcodemod.source.root import real_path


def git(
    folder: Path,
    *arguments: str,
    settings: Sequence[str] = (),
    environment: Mapping[str, str] | None = None,
    stdin: bytes = b"",
) -> str:
    options = [word for setting in settings for word in ("-c", setting)]
    try:
        done = subprocess.run(
            ["git", *options, *arguments],
            cwd=folder,
            env=environment,
            input=stdin,
            capture_output=True,
            check=False,
        )
    except OSError as error:
        raise UserError(f"Cannot run git, which the bot needs: {error.strerror}.") from None
    if done.returncode:
        output = (done.stdout + done.stderr).decode(errors="replace").strip()
        raise UserError(f"git {arguments[0]} failed: {output}")
    return os.fsdecode(done.stdout).rstrip("\n")


class Checkout(NamedTuple):
    """The user's own clone. The bot only reads it."""

    top: Path

    @classmethod
    def around(cls, folder: Path) -> "Checkout":
        return cls(real_path(git(folder, "rev-parse", "--show-toplevel")))

    def inside(self, path: str | Path) -> Path:
        """A path on disk, counted from the top of the repository."""
        if not real_path(path).is_relative_to(self.top):
            raise UserError(f"{path} lies outside the repository at {self.top}.")
        return real_path(path).relative_to(self.top)

    def remote_url(self, name: str) -> str:
        if name not in git(self.top, "remote").split("\n"):
            raise UserError(f"The repository has no remote {name!r}. Name one with --remote.")
        url = git(self.top, "remote", "get-url", "--push", "--", name)
        return str(self.top / url) if os.path.isdir(self.top / url) else url
