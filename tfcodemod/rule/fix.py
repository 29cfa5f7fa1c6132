"""A group of edits that is applied whole or not at all."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from tfcodemod.source.edit import Edit


class NewImport(NamedTuple):
    """An import that a fix relies on. Of those with one `key`, only the earliest is written."""

    key: str
    edit: Edit


class NewFile(NamedTuple):
    """A whole file. It replaces one that is there, so a rule has to look first."""

    path: str
    text: str


@dataclass(frozen=True)
class Fix:
    """`needs` and `provides` tie fixes together by free-form keys.

    A fix is applied only together with one that provides each key it needs. `packages` are
    requirements that the fixed code has; a fix that provides "package:REQUIREMENT" comes along
    where there is one.
    """

    edits: tuple[Edit, ...] = ()
    imports: tuple[NewImport, ...] = ()
    files: tuple[NewFile, ...] = ()
    needs: tuple[str, ...] = ()
    provides: tuple[str, ...] = ()
    packages: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()  # files

    @staticmethod
    def of(*parts: "Part") -> "Fix":
        if len(parts) == 1 and isinstance(parts[0], Fix):
            return parts[0]
        joined: defaultdict[str, list[Any]] = defaultdict(list)
        for part in parts:
            if isinstance(part, Edit):
                joined["edits"].append(part)
            elif isinstance(part, NewFile):
                joined["files"].append(part)
            elif part is not None:
                fix = part if isinstance(part, Fix) else Fix.of(*part)
                for name, items in vars(fix).items():
                    if items:
                        joined[name] += items
        return Fix(**{name: tuple(dict.fromkeys(items)) for name, items in joined.items()})

    @staticmethod
    def once(key: str, edit: Edit) -> "Fix":
        """For a line that several fixes need. Of a file's with one key, the earliest is written."""
        return Fix(imports=(NewImport(key, edit),))

    @property
    def wants(self) -> tuple[str, ...]:
        return tuple(f"package:{package}" for package in self.packages)

    @property
    def paths(self) -> set[str]:
        edits = (*self.edits, *(new.edit for new in self.imports))
        return {edit.path for edit in edits} | {*(file.path for file in self.files), *self.removed}


Part: TypeAlias = "Edit | NewFile | Fix | Iterable[Part] | None"
