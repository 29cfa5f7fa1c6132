"""Runs the user's test command, and `tfcodemod verify`, on the migrated code."""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple

from tfcodemod.report.markup import code, code_block

_BYTES_READ = 100_000
_LINES_SHOWN = 60
_CHARACTERS_SHOWN = 6000
_VERDICT_STATUSES = (0, 1, 3)  # Agree, differ, not comparable.


class Check(NamedTuple):
    name: str
    passed: bool
    markdown: str


@dataclass(frozen=True)
class Checks:
    """What the command line asks to have checked."""

    test: str | None  # For the shell.
    verify: Sequence[str]  # The words of the program's command.
    verify_options: Sequence[str]
    timeout: float

    def run(self, folder: Path, base_commit: str, mask: Callable[[str], str]) -> Iterator[Check]:
        # Verify goes first: it works in copies, and tests may change the tree.
        if self.verify:
            yield self._verified(folder, base_commit, mask)
        if self.test:
            yield self._tested(self.test, folder, mask)

    def _verified(self, folder: Path, base_commit: str, mask: Callable[[str], str]) -> Check:
        # `-m` would put the project's folder on the path, where its modules can shadow ours.
        start = "import sys; del sys.path[0]; from tfcodemod.cli.main import main; main()"
        options = [f"--before={base_commit}", f"--timeout={self.timeout}", *self.verify_options]
        done = subprocess.run(
            [
                sys.executable,
                "-c",
                start,
                "verify",
                "--format=markdown",
                *options,
                "--",
                *self.verify,
            ],
            cwd=folder,
            env=os.environ | {"PYTHONIOENCODING": "utf-8", "PYTHONSAFEPATH": ""},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
        answer, log = (mask(text.decode(errors="replace")) for text in (done.stdout, done.stderr))
        if done.returncode not in _VERDICT_STATUSES or not answer:
            answer = f"**Could not be run.**\n\n{_end_of(log)}"
        elif len(answer) > 2 * _CHARACTERS_SHOWN:
            answer = code_block(answer[:_CHARACTERS_SHOWN])
        return Check("Old and new numbers", done.returncode == 0, answer.strip())

    def _tested(self, command: str, folder: Path, mask: Callable[[str], str]) -> Check:
        with tempfile.TemporaryFile() as log:
            status = _run_in_shell(command, folder, log, self.timeout)
            log.seek(max(0, log.seek(0, os.SEEK_END) - _BYTES_READ))
            output = mask(log.read().decode(errors="replace"))
        if status is None:
            verdict = f"**Did not end** within {self.timeout:g} seconds"
        else:
            verdict = f"**Failed** with exit status {status}" if status else "**Passed**"
        markdown = f"{verdict}: {code(mask(command))}\n\n{_end_of(output)}"
        return Check("Tests", status == 0, markdown.strip())


def _end_of(output: str) -> str:
    lines = output.rstrip()[-_CHARACTERS_SHOWN:].split("\n")[-_LINES_SHOWN:]
    return code_block("\n".join(lines)) if output.strip() else ""


def _run_in_shell(command: str, folder: Path, log: IO[bytes], timeout: float) -> int | None:
    """The exit status, or None after the timeout. Nothing that it started outlives it."""
    process = subprocess.Popen(
        command,
        shell=True,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=log,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    )
    try:
        return process.wait(timeout)
    except subprocess.TimeoutExpired:
        return None
    finally:
        if hasattr(os, "killpg"):
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()
