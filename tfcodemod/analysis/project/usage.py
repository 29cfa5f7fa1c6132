"""What a module uses of libraries."""

from typing import NamedTuple

from tfcodemod.analysis.flow.blocks import MADE_BY
from tfcodemod.analysis.project.modules import ModuleIndex
from tfcodemod.analysis.project.outline import Outline
from tfcodemod.names.dotted import prefixes


class Usage(NamedTuple):
    """Unguarded uses, with names resolved but spelled as the module spells them."""

    imports: frozenset[str]
    names: frozenset[str]
    keywords: dict[str, list[str]]  # by function, or by `.method`, which lists every method called
    marks: frozenset[str]

    def without(self, names: set[str]) -> "Usage":
        """Less these names and methods, and all that lies under them."""
        kept = frozenset(name for name in self.names if names.isdisjoint(prefixes(name)))
        calls = {
            call: given
            for call, given in self.keywords.items()
            if names.isdisjoint((*prefixes(call), MADE_BY + call.partition(MADE_BY)[2]))
        }
        return self._replace(names=kept, keywords=calls)


def usage_of(path: str, outline: Outline, modules: ModuleIndex) -> Usage:
    resolved = {name: modules.library_name(path, name) for name in outline.names}
    return Usage(
        imports=frozenset(filter(None, map(resolved.get, outline.plain_imports))),
        names=frozenset(filter(None, resolved.values())),
        keywords={resolved.get(name) or name: given for name, given in outline.keywords.items()},
        marks=frozenset(outline.marks),
    )
