"""Runs the user's test command on the migrated code."""

import os
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_OUTPUT_BYTES_READ = 100_000


class Check(NamedTuple):
    name: str
    command: str
    passed: bool
    verdict: str
    output: str


def run_tests(command: str, folder: Path, timeout: float) -> Check:
    """`command` is a shell command line. Only the end of its output is kept."""
    with tempfile.TemporaryFile() as log:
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
            status = process.wait(timeout)
            verdict = f"failed with exit status {status}" if status else "passed"
        except subprocess.TimeoutExpired:
            verdict = f"did not end within {timeout:g} seconds"
        finally:
            _end_with_children(process)
        log.seek(max(0, log.seek(0, os.SEEK_END) - _OUTPUT_BYTES_READ))
        output = log.read().decode(errors="replace")
    return Check("Tests", command, verdict == "passed", verdict, output)


def _end_with_children(process: subprocess.Popen[bytes]) -> None:
    if hasattr(os, "killpg"):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
