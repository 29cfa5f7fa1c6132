"""Runs TensorFlow programs, each in its own process, paying for the import only once."""

import atexit
import functools
import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from tests import fork_server
from tests.fork_server import KERAS_SWITCH, WRONG_SERVER

TIMEOUT_SECONDS = 300
SERVER_ENVIRONMENT = {
    "CUDA_VISIBLE_DEVICES": "-1",
    "MPLBACKEND": "Agg",
    "OPENBLAS_NUM_THREADS": "1",  # Threads do not survive a fork.
    "PYTHONDONTWRITEBYTECODE": "1",
    "PYTHONIOENCODING": "utf-8",
    "TF_CPP_MIN_LOG_LEVEL": "3",
}


@dataclass(frozen=True)
class Outcome:
    status: int
    stdout: str
    stderr: str
    versions: str


class Server:
    """One running `fork_server`."""

    def __init__(self, python, legacy_keras):
        environment = {name: value for name, value in os.environ.items() if name != KERAS_SWITCH}
        environment |= SERVER_ENVIRONMENT
        if legacy_keras:
            environment[KERAS_SWITCH] = "1"
        self.log = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self.process = subprocess.Popen(
            [python, fork_server.__file__],
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self.log,
            text=True,
        )
        atexit.register(self.process.communicate)
        self.versions = self.reply()

    def reply(self):
        line = self.process.stdout.readline()
        if not line:
            self.log.seek(0)
            raise RuntimeError(f"{self.process.args[0]} stopped serving:\n{self.log.read()}")
        return line.strip()

    def run(self, folder, script, environment):
        with tempfile.TemporaryDirectory() as scratch:
            stdout, stderr = Path(scratch, "stdout"), Path(scratch, "stderr")
            request = {
                "folder": str(folder),
                "script": script,
                "environment": environment,
                "stdout": str(stdout),
                "stderr": str(stderr),
                "timeout": TIMEOUT_SECONDS,
            }
            print(json.dumps(request), file=self.process.stdin, flush=True)
            status = int(self.reply())
            printed = (path.read_text("utf-8", errors="replace") for path in (stdout, stderr))
            return Outcome(status, *printed, self.versions)


shared_server = functools.cache(Server)


def run_program(folder, script="main.py", python=sys.executable, environment=None):
    """Run `python script` inside `folder`.

    The program gets Keras 2 only if it sets the switch itself, before it imports TensorFlow.
    Its text says which server to try first; the server checks, and the other one takes over.
    """
    folder = Path(folder).resolve()
    guess = any(KERAS_SWITCH.encode() in path.read_bytes() for path in folder.rglob("*.py"))
    outcome = shared_server(python, guess).run(folder, script, environment or {})
    if outcome.status == WRONG_SERVER:
        outcome = shared_server(python, not guess).run(folder, script, environment or {})
    return outcome
