"""The Keras modules of one copy, each with only what its programs can be touched by."""

import re
from collections.abc import Collection
from functools import cached_property

from tfcodemod.analysis.project.sign import Sign
from tfcodemod.api import Project

from ..keras._differences import idle_parts, is_open_ended
from ._support_sources import imports_in, text_of
from ._trimming import definitions_in, trimmed

STANDALONE = "keras_standalone"
TRIMMED = (STANDALONE, "keras_behavior", "keras_optimizers")


class KerasSupport:
    """`users` are the modules that see the copy, and `names` what they take from it."""

    def __init__(self, project: Project, users: Collection[str], names: Collection[str]) -> None:
        self._project = project
        self._users = users
        self._names = names

    def text(self, module: str, earlier: str) -> str:
        """What an `earlier` text has stays, since pickles and excluded files may rely on it."""
        kept = definitions_in(earlier)
        wanted = kept | {n.split(".")[1] for n in self._names if n.startswith(f"{module}.")}
        if module == "keras_optimizers":
            own = definitions_in(text_of(module))
            if is_open_ended(self._texts, self._project.facts):
                return text_of(module)
            wanted |= {"deserialize", *own.intersection(self._words)}
        parts = [part for part, names in imports_in(text_of(module)).items() if names]
        modules = [module, *parts] if module == STANDALONE else [module]
        idle = self._idle - kept if module != "keras_behavior" else set()
        return trimmed(modules, wanted, idle)

    @cached_property
    def _texts(self) -> dict[str, str]:
        """Of the Keras programs, with what this run is about to write into them."""
        facts = self._project.facts.facts
        texts: dict[str, str] = {}
        pending = [path for path in self._users if facts[path].program_signs & Sign.KERAS]
        for path in pending:
            if path not in texts:
                texts[path] = self._project.source(path).text
                pending += facts[path].imports
        written: dict[str, list[str]] = {path: [text] for path, text in texts.items()}
        for fix in filter(None, (finding.fix for finding in self._project.findings)):
            for edit in (*fix.edits, *(new.edit for new in fix.imports)):
                written.get(edit.path, []).append(edit.text)
        return {path: "\n ".join(pieces) for path, pieces in written.items()}

    @cached_property
    def _words(self) -> set[str]:
        return {word for text in self._texts.values() for word in re.findall(r"\w+", text)}

    @cached_property
    def _idle(self) -> set[str]:
        facts = self._project.facts
        compilers = (path for path in facts.modules_that("call", "compile") if path in self._texts)
        return idle_parts(self._texts, facts, map(self._project.module, compilers))
