"""The files of a project, as one run sees them."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from tfcodemod.analysis.project.outline import Outline
from tfcodemod.analysis.project.summaries import Layout
from tfcodemod.analysis.project.support_names import support_names
from tfcodemod.engine.settings import Settings
from tfcodemod.errors import FileError, UserError
from tfcodemod.knowledge.eras.dating import Records
from tfcodemod.knowledge.eras.pins import holds_pins, included_by, pins_of_notebook
from tfcodemod.knowledge.eras.releases import DATES
from tfcodemod.rule.finding import Problem
from tfcodemod.source.discover import discover, is_excluded, is_python
from tfcodemod.source.history import unchanged_before
from tfcodemod.source.read import read_bytes, read_source
from tfcodemod.source.root import project_path
from tfcodemod.source.support_files import support_files
from tfcodemod.source.text import Source


class Inventory:
    """`targets` are the files in `paths`. `overlay` gives files other contents; None hides one."""

    def __init__(
        self,
        root: Path,
        paths: Sequence[str | Path],
        settings: Settings,
        overlay: Mapping[str, bytes | None],
    ) -> None:
        self.root = root
        self._data = {path: data for path, data in overlay.items() if data is not None}
        self._hidden = overlay.keys() - self._data.keys()
        self.named = _named(root, paths, settings)
        discovery = discover(root, settings.exclude, self.named, is_strict=settings.force_exclude)
        self.files = sorted({*discovery.files, *self._data} - self._hidden)
        self._ours = support_files(self.files, self.data)
        self.targets = {path for path in self.files if _is_within(path, self.named)}
        skipped = [entry for entry in discovery.skipped if _is_within(entry.path, self.named)]
        self.skipped = [entry for entry in skipped if not entry.is_error]
        self.problems = [
            Problem(entry.path, 1, entry.reason) for entry in skipped if entry.is_error
        ]

    def data(self, path: str) -> bytes:
        """A file's bytes, as they were when this run first read them. Raises FileError."""
        if path not in self._data:
            self._data[path] = read_bytes(self.root, path)
        return self._data[path]

    def exists(self, path: str) -> bool:
        return path in self._data or (
            path not in self._hidden and os.path.lexists(self.root / path)
        )

    def source(self, path: str, data: bytes | None = None) -> Source:
        return read_source(path, self.data(path) if data is None else data)

    def read_modules(self) -> dict[str, bytes]:
        contents = {}
        for path in self.files:
            if is_python(self.root / path, self._data.get(path)) and path not in self._ours:
                try:
                    contents[path] = self.data(path)
                except FileError as error:
                    if path in self.targets:
                        self.problems.append(Problem(path, error.line, error.cause))
        return contents

    def layout(self, outlines: Mapping[str, Outline]) -> Layout:
        theirs = [path for path in self.files if path not in self._ours]
        names = support_names(self.root.name, theirs, self._ours, outlines, self.source)
        return Layout(self.root.name, theirs, sorted(self._ours), names)

    def records(self, modules: Sequence[str], changed: Mapping[str, bytes]) -> Records:
        """With `changed` in place of what these files hold."""
        contents = {path: changed.get(path) or self.data(path) for path in modules}
        pins = {}
        for path in modules:
            if path.endswith(".ipynb"):
                magics = read_source(path, contents[path]).magics
                pins[path] = pins_of_notebook(magic.text for magic in magics)
        unread, files = list(filter(holds_pins, self.files)), set(self.files)
        while unread:
            if (path := unread.pop()) in files and path not in pins:
                with suppress(FileError):
                    contents[path] = changed.get(path) or self.data(path)
                    pins[path] = read_source(path, contents[path]).text
                    unread += included_by(path, pins[path])
        return Records(pins, unchanged_before(self.root, contents, DATES))


def _named(root: Path, paths: Sequence[str | Path], settings: Settings) -> set[str]:
    named = set()
    for path in paths or [Path.cwd()]:
        name = project_path(root, path)
        if name is None:
            raise UserError(f"{path} leads outside the project at {root}.")
        pattern_path = f"{name}/" if os.path.isdir(path) else name
        if not (settings.force_exclude and is_excluded(pattern_path, settings.exclude)):
            named.add(name)
    return named


def _is_within(path: str, tops: set[str]) -> bool:
    while path and path not in tops:
        path = path.rpartition("/")[0]
    return bool(path) or "." in tops
