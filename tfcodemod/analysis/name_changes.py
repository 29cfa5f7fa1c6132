"""Which modules an edit can reach through names. `earlier` has the outlines from before it."""

from collections.abc import Iterator, Mapping

from tfcodemod.analysis.outline import Outline
from tfcodemod.analysis.packing import json_in
from tfcodemod.analysis.project import ProjectFacts, Summary
from tfcodemod.analysis.terms import UNBOUND

_MOST_NAMES = 20  # With more of them changed, it is quicker to check everything than to search.


def misled_modules(
    project: ProjectFacts, earlier: Mapping[str, Outline], summaries: Mapping[str, Summary]
) -> Iterator[str]:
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
    if len(names) > _MOST_NAMES or not all(name.isascii() for name in names):
        yield from summaries
    elif names:
        mentions = [f"{first}{n}{last}" for n in names for first in (".", UNBOUND) for last in '."']
        for path, summary in summaries.items():
            text = json_in(summary.flow)
            if any(name in text for name in names) and any(each in text for each in mentions):
                yield path


def lenders(project: ProjectFacts, earlier: Mapping[str, Outline]) -> Iterator[str]:
    """Those whose own imports an edited module has begun or ceased to take from them."""
    for path, old in earlier.items():
        new = project.outlines[path]
        for dotted in {*old.imports, *old.names} ^ {*new.imports, *new.names}:
            if lender := project.modules.imported(path, dotted):
                if any(map(project.outlines[lender].globals.get, dotted.split("."))):
                    yield lender
