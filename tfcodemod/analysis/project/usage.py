"""What a module uses of libraries."""

from typing import NamedTuple

from tfcodemod.analysis.project.modules import ModuleIndex
from tfcodemod.analysis.project.outline import Outline


class Usage(NamedTuple):
    """Unguarded uses, with names resolved but spelled as the module spells them."""

    imports: frozenset[str]
    names: frozenset[str]
    keywords: dict[str, list[str]]  # by function, or by `.method`, which lists every method called
    marks: frozenset[str]


def usage_of(path: str, outline: Outline, modules: ModuleIndex) -> Usage:
    resolved = {name: modules.library_name(path, name) for name in outline.names}
    return Usage(
        imports=frozenset(filter(None, map(resolved.get, outline.plain_imports))),
        names=frozenset(filter(None, resolved.values())),
        keywords={resolved.get(name) or name: given for name, given in outline.keywords.items()},
        marks=frozenset(outline.marks),
    )
