"""Keeps summaries and findings between runs, each under a key of all that it was made from.

A module's findings are made from its own bytes, what its questions read of other modules, the
answers to its searches, the names that imports lead to, and the project's facts.
"""

import hashlib
import importlib
import os
import sys
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import chain
from pathlib import Path

from tfcodemod.analysis.project.facts import ModuleFacts
from tfcodemod.analysis.project.name_changes import lenders, misled_modules
from tfcodemod.analysis.project.outline import Outline
from tfcodemod.analysis.project.summaries import ProjectFacts
from tfcodemod.analysis.values.footprint import still_fits
from tfcodemod.engine.cache.file import CacheFile
from tfcodemod.engine.cache.rows import (
    Stored,
    findings_in,
    findings_row,
    footprint_in,
    summary_in,
    summary_row,
)
from tfcodemod.engine.catalogue import RULES_PACKAGE
from tfcodemod.engine.worker import Checked, Summarised
from tfcodemod.knowledge.eras.linking import Readings
from tfcodemod.knowledge.eras.pins import holds_pins
from tfcodemod.version import VERSION

_SUMMARY, _FINDINGS = "summary:", "findings:"


def _digest(*parts: object) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part if isinstance(part, bytes) else ascii(part).encode())
    return digest.hexdigest()[:32]


@cache
def _tool_key() -> str:
    """The version, and for a checkout that is being worked on, the state of each file."""
    packages = (importlib.import_module(name) for name in ("tfcodemod", RULES_PACKAGE))
    stamps = [
        (name, (status := os.stat(os.path.join(folder, name))).st_size, status.st_mtime_ns)
        for package in packages
        for folder, _, names in os.walk(package.__path__[0])
        for name in (names if "__pycache__" not in folder else ())
    ]
    return _digest(VERSION, sys.version, sorted(stamps))


class Cache:
    """Ask it for summaries, `link` it, ask it for findings, and `save` it, in that order."""

    def __init__(self, root: Path, contents: Mapping[str, bytes]) -> None:
        self._file = CacheFile(root)
        self._rows = self._file.read()
        if self._rows.get("tool") != _tool_key().encode():
            self._rows = dict.fromkeys(self._rows, b"")
        self._fresh: Mapping[str, Summarised] = {}
        self._keys = {path: _digest(data) for path, data in contents.items()}
        self._outdated: dict[str, Outline] = {}
        self._answer_keys: dict[tuple[str, ...], str] = {}
        self._project_key = ""
        self._project: ProjectFacts

    def summaries(self) -> dict[str, Summarised]:
        found = {}
        for path, key in self._keys.items():
            if row := self._rows.get(_SUMMARY + path):
                stored_key, summarised = summary_in(row)
                if stored_key == key:
                    found[path] = summarised
                elif summarised.summary:
                    self._outdated[path] = summarised.summary.outline
        return found

    def link(
        self,
        project: ProjectFacts,
        readings: Readings,
        fresh: Mapping[str, Summarised],
        pins: Mapping[str, str],
    ) -> None:
        self._project = project
        self._project_key = _digest(
            project.layout,
            pins,
            [(path, outline.stars) for path, outline in project.outlines.items()],
            [_without_words(facts) for reading in readings for facts in reading.values()],
        )
        self._fresh = fresh
        changed = [path for path in fresh if path in project.outlines]
        misled = set(self._keys)
        if all(path in self._outdated for path in changed):
            earlier = {path: self._outdated[path] for path in changed}
            misled = set(misled_modules(project, earlier))
            for path in lenders(project, earlier):
                self._rows[_FINDINGS + path] = b""
        for path in self._keys if misled else ():
            row = self._rows.get(_FINDINGS + path)
            if row and (path in misled or not misled.isdisjoint(findings_in(row).modules)):
                self._rows[_FINDINGS + path] = b""

    def findings(self, paths: Iterable[str]) -> dict[str, Checked]:
        found = {}
        for path in paths:
            if row := self._rows.get(_FINDINGS + path):
                stored = findings_in(row)
                if stored.key == self._findings_key(path, stored.checked) and self._fits(stored):
                    found[path] = stored.checked
        return found

    def save(self, fresh: Mapping[str, Checked]) -> None:
        new = {"tool": _tool_key().encode()}
        for path, (summary, problems) in self._fresh.items():
            if summary:
                new[_SUMMARY + path] = summary_row(self._keys[path], summary, problems)
        for path, checked in fresh.items():
            # Data files can be large, so what is read from them is read again.
            located = chain.from_iterable(map(self._project.files_named, checked.files_read))
            if all(map(holds_pins, located)) and not checked.problems:
                key = self._findings_key(path, checked)
                modules = {other: self._keys[other] for other in checked.modules_read}
                new[_FINDINGS + path] = findings_row(key, modules, checked)
        new = {name: row for name, row in new.items() if row != self._rows.get(name)}
        kept = {"tool", *(kind + path for kind in (_SUMMARY, _FINDINGS) for path in self._keys)}
        gone = [name for name, row in self._rows.items() if not row or name not in kept]
        if new or gone:
            self._file.write(new, gone)

    def _findings_key(self, path: str, checked: Checked) -> str:
        answers = "".join(map(self._answer_key, map(tuple, checked.searches)))
        return _digest(
            self._project_key, self._keys[path], self._project.facts[path].evidence, answers
        )

    def _answer_key(self, search: tuple[str, ...]) -> str:
        if search not in self._answer_keys:
            self._answer_keys[search] = _digest("\n".join(self._project.modules_that(*search)))
        return self._answer_keys[search]

    def _fits(self, stored: Stored) -> bool:
        edited = (path for path, key in stored.modules.items() if key != self._keys[path])
        return all(
            (footprint := footprint_in(stored, path))
            and still_fits(footprint, self._project.flow(path))
            for path in edited
        )


def _without_words(facts: ModuleFacts) -> tuple[object, ...]:
    return tuple(
        sorted(it) if isinstance(it, frozenset) else it
        for it in facts._replace(evidence="", doubts=())
    )
