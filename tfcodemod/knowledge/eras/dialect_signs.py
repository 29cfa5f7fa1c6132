"""What a module's Python 2 names tell, once it is known where each comes from."""

from collections.abc import Collection, Iterator, Mapping

from tfcodemod.analysis.flow.blocks import MADE_BY, PYTHON2_SYNTAX
from tfcodemod.analysis.flow.terms import UNBOUND
from tfcodemod.analysis.project.modules import ModuleIndex
from tfcodemod.analysis.project.outline import Outline
from tfcodemod.analysis.project.reach import Failure
from tfcodemod.analysis.project.sign import Sign
from tfcodemod.analysis.project.usage import Usage

_BRIDGES = {"builtins", "future", "past", "six"}


def is_bridged(outline: Outline) -> bool:
    """Whether it was written with both Pythons in mind."""
    return any(name.partition(".")[0] in _BRIDGES for name in outline.imports)


def python2_names(outlines: Mapping[str, Outline], modules: ModuleIndex) -> dict[str, list[str]]:
    """Of each module, those that the project does not define itself."""
    has_pandas = any("pandas" in outline.imports for outline in outlines.values())

    def names(path: str, outline: Outline) -> Iterator[str]:
        for name in outline.python2_names:
            if name.startswith("."):
                yield from () if has_pandas and name == ".iteritems" else (name,)
            elif modules.library_name(path, name) == name.replace(UNBOUND, "builtins."):
                yield name.removeprefix(UNBOUND)

    return {
        path: [] if _stars_a_bridge(outline) else list(names(path, outline))
        for path, outline in outlines.items()
    }


def _stars_a_bridge(outline: Outline) -> bool:
    return any(star.partition(".")[0] in _BRIDGES for star in outline.stars)


def python2_failures(
    path: str, usage: Usage, names: list[str], methods: Collection[str], modules: ModuleIndex
) -> Iterator[Failure]:
    """`methods` are those that the project's classes define."""
    if PYTHON2_SYNTAX in usage.marks:
        yield Sign.PYTHON2, f"{PYTHON2_SYNTAX} in {path}"
    for name in names:
        is_builtin = f"builtins.{name}" in usage.names
        is_method = MADE_BY + name[1:] in usage.keywords and name[1:] not in methods
        if (
            is_method
            or name in usage.imports
            or name in usage.names
            or (is_builtin and not modules.library_stars(path))
        ):
            yield Sign.PYTHON2, f"`{name}`"
