"""One copy of the support package: the files that it lacks. What is there is never replaced."""

import posixpath
from collections.abc import Callable, Collection, Iterator

from tfcodemod.analysis.names import SUPPORT_PACKAGE
from tfcodemod.rule.fix import Fix, NewFile, Part
from tfcodemod.rule.project import Project

from ._facades import header, lines_for, members_by_facade, names_in
from ._support_sources import is_support_module, text_of, with_dependencies


class Copy:
    def __init__(
        self, project: Project, folder: str, names: set[str], words: Callable[[], Collection[str]]
    ) -> None:
        self._project = project
        self._package = posixpath.join(folder, SUPPORT_PACKAGE)
        self._facades = members_by_facade(names, words)
        first_parts = {name.partition(".")[0] for name in names}
        self.modules = {*self._facades, *filter(is_support_module, first_parts)}

    def additions(self, module: str) -> Fix:
        """What it takes for one of `modules` to work."""
        parts = self._facade(module, set()) if module in self._facades else self._support(module)
        return Fix.of(self._support("__init__"), parts)

    def _path(self, module: str) -> str:
        return posixpath.join(self._package, f"{module}.py")

    def _has(self, module: str) -> bool:
        path = self._path(module)
        return self._project.exists(path) or path in self._project.files

    def _support(self, module: str) -> Iterator[Part]:
        if not self._has(module):
            for needed in sorted(with_dependencies([module])):
                if not self._has(needed):
                    yield NewFile(self._path(needed), text_of(needed))

    def _facade(self, facade: str, done: set[str]) -> Iterator[Part]:
        done.add(facade)
        path, members = self._path(facade), self._facades[facade]
        bound = names_in(path, self._project) if self._has(facade) else set()
        if bound is None:
            return
        new = {name: symbol for name, symbol in members.items() if name not in bound}
        text = "".join(f"{line}\n" for line in lines_for(new, bound))
        if not self._has(facade):
            yield NewFile(path, header(facade) + text)
        elif new:
            yield self._extended(path, text)
        for symbol in new.values():
            yield Fix(packages=symbol.replacement.packages)
            if support_module := symbol.replacement.support_module:
                yield from self._support(support_module)
        for symbol in members.values():
            if not symbol.member and symbol.namespace.facade not in done:
                yield from self._facade(symbol.namespace.facade, done)

    def _extended(self, path: str, text: str) -> NewFile:
        # Not an edit, which would be dropped unless the command line names this file.
        document = self._project.document(path)
        separator = "\n" if document.text and not document.text.endswith("\n") else ""
        edit = document.insert(len(document.text), separator + text)
        return NewFile(path, document.source.render([edit]).decode())
