"""Which modules an edit can reach through names. `earlier` has the outlines from before it."""

from collections.abc import Iterator, Mapping

from tfcodemod.analysis.flow.terms import UNBOUND
from tfcodemod.analysis.project.outline import Outline
from tfcodemod.analysis.project.summaries import ProjectFacts

_MOST_NAMES = 20  # With more of them changed, it is quicker to check everything than to search.


def misled_modules(project: ProjectFacts, earlier: Mapping[str, Outline]) -> Iterator[str]:
    """Those that mention a global name that has come, gone, or become another alias."""
    names = {
        name
        for path, old in earlier.items()
        for name, _ in old.globals.items() ^ project.outlines[path].globals.items()
    }
    count = 0
    while count < len(names):  # Other modules hand them on under new names.
        count = len(names)
        names |= {
            alias
            for outline in project.outlines.values()
            for alias, dotted in outline.globals.items()
            if dotted and not names.isdisjoint(dotted.lstrip(UNBOUND).split("."))
        }
    mentions = [f".{name}." for name in names] if len(names) <= _MOST_NAMES else [""]
    outlines = project.outlines.items()
    return (path for path, outline in outlines if any(each in outline.words for each in mentions))


def lenders(project: ProjectFacts, earlier: Mapping[str, Outline]) -> Iterator[str]:
    """Those whose own imports an edited module has begun or ceased to take from them."""
    for path, old in earlier.items():
        before, after = (
            project.modules.borrowed_by(path, o) for o in (old, project.outlines[path])
        )
        for lender, name in before ^ after:
            if project.outlines[lender].globals.get(name):
                yield lender
