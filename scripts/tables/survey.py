"""What `survey_install.py` found in one install."""

import json
import os
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scripts import survey_install

Entries = dict[str, dict[str, Any]]
V1 = "tensorflow.compat.v1"
V2 = "tensorflow.compat.v2"
PRIVATE = tuple(f"tensorflow.{package}" for package in survey_install.PRIVATE_PACKAGES)


@dataclass(frozen=True)
class Survey:
    versions: dict[str, str]
    names: Entries

    @classmethod
    def take(cls, python: str, roots: Iterable[str], file: Path, keras2: bool = False) -> "Survey":
        """Survey an interpreter, unless `file` already holds the result."""
        if not file.exists():
            environment = os.environ | {"TF_USE_LEGACY_KERAS": str(int(keras2))}
            command = [python, survey_install.__file__, str(file), *roots]
            subprocess.run(command, env=environment, cwd=file.parent, check=True)
        return cls(**json.loads(file.read_text("utf-8")))

    def under(self, root: str, spelled: str | None = None) -> Entries:
        """The entries at and below `root`, with `root` respelled."""
        return {
            (spelled or root) + name.removeprefix(root): entry
            for name, entry in self.names.items()
            if is_under(name, [root])
        }

    def public(self, root: str = "tensorflow") -> Entries:
        """TensorFlow's own public names below `root`, spelled as if that were `tensorflow`."""
        elsewhere = [*PRIVATE, V1, V2, "tensorflow.keras", "tensorflow.estimator"]
        entries = self.under(root, "tensorflow").items()
        return {name: entry for name, entry in entries if not is_under(name, elsewhere)}

    def private(self) -> Entries:
        return {name: entry for name, entry in self.names.items() if is_under(name, PRIVATE)}


def is_under(name: str, roots: Iterable[str]) -> bool:
    return f"{name}.".startswith(tuple(f"{root}." for root in roots))


def parent(name: str) -> str:
    return name.rpartition(".")[0]


def last(name: str) -> str:
    return name.rpartition(".")[2]


def module_members(entries: Entries) -> Entries:
    """Without the attributes of classes."""
    return {
        name: entry
        for name, entry in entries.items()
        if entries.get(parent(name), {}).get("kind") != "class"
    }


def merged(oldest_first: Iterable[Entries]) -> Entries:
    return {name: entry for entries in oldest_first for name, entry in entries.items()}
