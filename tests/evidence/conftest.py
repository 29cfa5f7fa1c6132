import json
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.golden_cases import files_in
from tests.projects import tfcodemod
from tests.source.trees import git


@dataclass
class Tree:
    """A project on disk, and the commands that a user runs in it."""

    root: Path

    def write(self, files):
        for name, text in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_bytes(text.encode())
        return self

    def __getitem__(self, name):
        return (self.root / name).read_text()

    def run(self, *arguments):
        return tfcodemod(self.root, *arguments)

    def files(self):
        return {name: data for name, data in files_in(self.root).items() if name[:5] != ".git/"}

    def findings(self, *arguments):
        return json.loads(self.run("check", "--format=json", *arguments).stdout)["findings"]

    def grades(self, rule, *arguments):
        return {found["grade"] for found in self.findings(*arguments) if found["rule"] == rule}

    def commit(self, day="2026-01-01"):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("GIT_COMMITTER_DATE", f"{day}T12:00:00Z")
            git(self.root, "init", "-q")
            git(self.root, "add", "-A")
            git(self.root, "commit", "-q", "--allow-empty", "-m", "Work")
        return self

    def clone(self):
        self.commit()
        other = self.root.with_name(self.root.name + "x")
        git(self.root, "clone", "-q", ".", str(other))
        return Tree(other)


@pytest.fixture
def tree(project):
    return Tree(project)
