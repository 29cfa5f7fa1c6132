"""One copy of the support package: what it lacks, and what is out of date. Edits are never lost."""

import ast
import posixpath
import re
from collections.abc import Callable, Collection, Iterable, Iterator

from tfcodemod.api import Document, Finding, Fix, NewFile, Part, Project
from tfcodemod.source.support_files import Stamp, stamp_of, stamped, support_files, unstamped
from tfcodemod.version import VERSION

from ..keras._release import TESTED_KERAS
from ..keras._restoring import FORMER_PART
from ._facades import header, lines_for, members_by_facade, names_in
from ._keras_support import TRIMMED, KerasSupport
from ._options import OPTIONS, idle_names, names_in_code
from ._support_sources import imports_in, is_helper_module, is_support_module, text_of
from ._trimming import definitions_in, trimmed

_SIGNPOST = '''\
"""Leads the programs that start in this folder to the project's copy of this package."""

import os

__path__ = [os.path.join(os.path.dirname(__file__), "{}")]
'''
_NEVER = "support-conflict"  # Nothing provides this key.


def signpost_target(document: Document) -> str | None:
    found = re.search(r"""__file__\),\s*["'](.+?)["']""", document.text)
    return found and posixpath.normpath(posixpath.join(posixpath.dirname(document.path), found[1]))


class Copy:
    def __init__(
        self,
        project: Project,
        path: str,
        names: set[str],
        signposts: Collection[str],
        users: Collection[str],
        all_users: Collection[str],
        words: Callable[[], Collection[str]],
    ) -> None:
        self._project = project
        self.path = path
        self._signposts = signposts
        self._all_users = all_users  # A process loads one copy, for every folder that it imports.
        self._keras = KerasSupport(project, users, names)
        self._facades = members_by_facade(names, words)
        self._names = with_imported_helpers({*names, *self._taken_by_whole_modules()})
        self._conflicts: dict[str, str] = {}  # the owner's files that stand in the way, and why
        first_parts = {name.partition(".")[0] for name in names}
        self.modules = {*self._facades, *filter(is_support_module, first_parts)}

    def additions(self, module: str) -> Fix:
        """What it takes for one of `modules` to work."""
        parts = self._facade(module, set()) if module in self._facades else self._support(module)
        signposts = (
            NewFile(f"{place}.py", stamped(_SIGNPOST.format(self._seen_from(place))))
            for place in self._signposts
            if not self._project.exists(f"{place}.py")
        )
        is_trimmed = module in TRIMMED or is_helper_module(module)
        lacking = self._lacks(module, self._members(module)) if is_trimmed else None
        return Fix.of(self._support("__init__"), signposts, parts, lacking)

    def upkeep(self) -> Iterator[Finding]:
        """For the files that are there. Ask after `additions`, which may run into some."""
        for path in sorted(self._project.facts.layout.ours):
            module = posixpath.basename(path).removesuffix(".py")
            if path != self._path(module) or not is_support_module(module):
                continue
            document, stamp = self._project.document(path), self._stamp(module)
            if stamp.is_edited:
                yield document.manual(
                    (0, 0),
                    f"this file was edited after tfcodemod {stamp.version} wrote it, so it is not "
                    "updated. Delete it and migrate again to get today's, or keep it with "
                    "the comment `# tfcodemod: skip-file`",
                )
            elif (fix := Fix.of(self._support(module))).files:
                yield document.safe(
                    (0, 0), "this file is out of date, or lacks what the project now needs", fix
                )
        for path, cause in self._conflicts.items():
            if path in self._project.files:
                advice = (
                    "so the fixes that need it are not applied. Move it away, and migrate again"
                )
                yield self._project.document(path).manual((0, 0), f"{cause}, {advice}")

    def _taken_by_whole_modules(self) -> Iterator[str]:
        """The helpers that a module imports which lies behind a facade, or is there already."""
        symbols = (it for members in self._facades.values() for it in members.values())
        modules = {it.replacement.support_module or "" for it in symbols}
        ours = (posixpath.split(it) for it in self._project.facts.layout.ours)
        modules.update(name.removesuffix(".py") for folder, name in ours if folder == self.path)
        for module in (it for it in modules if is_support_module(it) and not is_helper_module(it)):
            for other, members in imports_in(text_of(module)).items():
                yield from (f"{other}.{it}" for it in members if is_helper_module(other))

    def _seen_from(self, place: str) -> str:
        return posixpath.relpath(f"/{self.path}", f"/{posixpath.dirname(place)}")

    def _path(self, module: str) -> str:
        return posixpath.join(self.path, f"{module}.py")

    def _has(self, module: str) -> bool:
        path = self._path(module)
        return self._project.exists(path) or path in self._project.files

    def _is_ours(self, module: str) -> bool:
        """It reads the files, since the layout lacks those that git or the settings pass over."""
        paths = [self._path(name) for name in (module, "__init__") if self._has(name)]
        return self._path(module) in support_files(paths, lambda p: self._project.source(p).data)

    def _stamp(self, module: str) -> Stamp:
        return stamp_of(self._path(module), self._project.source(self._path(module)).data)

    def _is_replaceable(self, module: str) -> bool:
        if not self._is_ours(module):
            return False
        stamp = self._stamp(module)
        is_current = not stamp.is_edited and _numbers(stamp.version) <= _numbers(VERSION)
        return is_current and not self._would_lose_a_member(module)

    def _would_lose_a_member(self, module: str) -> bool:
        """A converted program may use a helper that has since moved to another module."""
        if not is_helper_module(module):
            return False
        lost = set(self._members(module)) - definitions_in(text_of(module))
        return not lost.isdisjoint(definitions_in(self._project.source(self._path(module)).text))

    def _support(self, module: str) -> Iterator[Part]:
        """A module and all that it imports, where they are missing or out of date."""
        pending = [module]
        for name in pending:
            if self._has(name) and not self._is_replaceable(name):
                if name != "__init__" and self._path(name) in self._project.facts.outlines:
                    yield self._conflict(name, "a module of the support package has this name")
                pending += self._still_imported(name, imports_in(text_of(name)).keys() - {*pending})
                continue
            old = self._project.source(self._path(name)).text if self._has(name) else ""
            text = self._text(name, old)
            if old == unstamped(old) or unstamped(old) != text:
                yield NewFile(self._path(name), stamped(text))
                yield Fix(packages=(TESTED_KERAS,) * ("tf_keras.src" in text))
            for imported, members in imports_in(text).items():
                pending += [imported] * (imported not in pending)
                yield from self._lacks(imported, members)

    def _text(self, module: str, old: str) -> str:
        if module in TRIMMED and not self._has(FORMER_PART):
            return self._keras.text(module, old)
        if is_helper_module(module):
            had = names_in_code(ast.parse(old)) if module in OPTIONS else set()
            wanted = {*definitions_in(old), *self._members(module)}
            return trimmed([module], wanted, self._idle(module, had))
        return text_of(module)

    def _idle(self, module: str, had: Collection[str] = ()) -> set[str]:
        """The options that neither the project nor another support module asks for."""
        if module not in OPTIONS:
            return set()
        others = filter(is_support_module, {name.partition(".")[0] for name in self._names})
        trees = [ast.parse(self._text(other, "")) for other in others if other not in OPTIONS]
        trees += (self._project.module(path).tree.root for path in self._importers(module))
        return idle_names(module, {*had, *self._members(module)}, trees)

    def _importers(self, module: str) -> list[str]:
        texts = ((path, self._project.source(path).text) for path in self._all_users)
        return [path for path, text in texts if module in text]

    def _members(self, module: str) -> list[str]:
        return [name.split(".")[1] for name in self._names if name.startswith(f"{module}.")]

    def _still_imported(self, module: str, candidates: Iterable[str]) -> list[str]:
        """Of the modules that a file of ours had imported, those that its owner has left in."""
        if not self._is_ours(module):
            return []
        text = self._project.source(self._path(module)).text
        return sorted(set(candidates).intersection(re.findall(r"from \.(?: import )?(\w+)", text)))

    def _lacks(self, module: str, members: Collection[str]) -> Iterator[Part]:
        if members and self._has(module) and not self._is_replaceable(module):
            bound = names_in(self._path(module), self._project)
            lacking = sorted(set(members) - bound if bound is not None else ())
            words = set(re.findall(r"\w+", self._project.source(self._path(module)).text))
            missing = (it for it in OPTIONS.get(module, ()) if words.isdisjoint(it))
            if lacking := lacking or [min(it) for it in missing if not it <= self._idle(module)]:
                yield self._conflict(module, f"this edited file lacks `{lacking[0]}`")

    def _conflict(self, module: str, cause: str) -> Fix:
        self._conflicts[self._path(module)] = cause
        return Fix(needs=(_NEVER,))

    def _facade(self, facade: str, done: set[str]) -> Iterator[Part]:
        done.add(facade)
        path, members = self._path(facade), self._facades[facade]
        if path in self._project.facts.outlines:
            yield self._conflict(facade, "a module of the support package has this name")
            return
        bound = names_in(path, self._project) if self._has(facade) else set()
        if bound is None:
            return
        new = {name: symbol for name, symbol in members.items() if name not in bound}
        text = "".join(f"{line}\n" for line in lines_for(new, bound))
        if not self._has(facade):
            yield NewFile(path, stamped(header(facade) + text))
        elif new:
            yield self._extended(facade, text)
        for symbol in new.values():
            yield Fix(packages=symbol.replacement.packages)
            if support_module := symbol.replacement.support_module:
                yield from self._support(support_module)
                yield from self._lacks(support_module, [symbol.replacement.member])
        behind = (symbol.replacement.support_module or "" for symbol in members.values())
        for support_module in self._still_imported(facade, behind):
            yield from self._support(support_module)
        for symbol in members.values():
            if not symbol.member and symbol.namespace.facade not in done:
                yield from self._facade(symbol.namespace.facade, done)

    def _extended(self, facade: str, text: str) -> NewFile:
        # Not an edit, which would be dropped unless the command line names this file.
        document = self._project.document(self._path(facade))
        if self._is_replaceable(facade):
            return NewFile(document.path, stamped(unstamped(document.text) + text))
        separator = "\n" if document.text and not document.text.endswith("\n") else ""
        edit = document.insert(len(document.text), separator + text)
        return NewFile(document.path, document.source.render([edit]).decode())


def with_imported_helpers(names: set[str]) -> set[str]:
    """A support module can take members from a conversion's helper, which is trimmed."""
    pending = [name for name in names if "." in name and is_support_module(name.partition(".")[0])]
    for name in pending:
        module, member, *_ = name.split(".")
        imported = imports_in(text := text_of(module))
        if imported and any(map(is_helper_module, (module, *imported))):
            kept = trimmed([module], [member], ()) if is_helper_module(module) else text
            for other, members in imports_in(kept).items():
                pending += {f"{other}.{one}" for one in members}.difference(pending)
    return {*names, *pending}


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,9}", version)]
