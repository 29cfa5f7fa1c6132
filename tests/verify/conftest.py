import json
import signal
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.outside import need
from tests.verify.warm import warm
from tfcodemod.cli.main import main
from tfcodemod.source.undo.journal import Change, write_changes

MAIN = ("python", "main.py")


@pytest.fixture(scope="session")
def tf1_python():
    return need("TFCODEMOD_TF1_PYTHON")


@pytest.fixture(scope="session")
def pythons(tf1_python):
    """The old interpreter and the new, each with TensorFlow imported already."""
    with warm(tf1_python) as old, warm(Path(sys.executable)) as new:
        yield {"old_python": old, "new_python": new}


@pytest.fixture(scope="session")
def python2():
    return need("TFCODEMOD_PY27_PYTHON")


class Project:
    """A project in the working folder, and the commands that its owner would type."""

    def __init__(self, root):
        self.root = root

    def write(self, path, text):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, "utf-8")

    def files(self):
        return {path: path.read_bytes() for path in self.root.rglob("*") if path.is_file()}

    def tfcodemod(self, *words):
        return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)

    def verify(self, *options, command=MAIN, old_python=sys.executable, new_python=sys.executable):
        old = ["--old-python", old_python] if old_python else []
        pythons = [*old, "--new-python", new_python]
        return self.tfcodemod("verify", *pythons, *options, "--", *command)

    def answer(self, *options, **settings):
        return json.loads(self.verify("--format", "json", *options, **settings).stdout)


def migrated(project, old, new):
    """Leaves the project as a migration would, with `old` in the undo journal."""
    project.write("main.py", old)
    assert not write_changes(project.root, [Change("main.py", old.encode(), new.encode())])


@pytest.fixture
def project(tmp_path, monkeypatch):
    root = tmp_path / "project"
    root.mkdir()
    monkeypatch.chdir(root)
    handler = signal.getsignal(signal.SIGTERM)
    yield Project(root)
    signal.signal(signal.SIGTERM, handler)
