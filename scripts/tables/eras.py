"""The names and keywords that show which era a program was written for."""

from collections.abc import Iterable, Sequence
from typing import Any

from scripts.tables.survey import Entries, Survey, merged, module_members, parent

NOT_EVIDENCE = {"tensorflow.pywrap_tensorflow", "tensorflow.tsl"}


def shortest_prefixes(names: Iterable[str], others: Iterable[str]) -> list[str]:
    known = set(others)
    parents = known - {"tensorflow.raw_ops"}
    return sorted(name for name in set(names) - known if parent(name) in parents)


def keywords(entry: dict[str, Any]) -> set[str]:
    return {parameter.partition("=")[0] for parameter in entry.get("parameters") or ["**"]}


def own_keywords(ours: Sequence[Entries], theirs: Sequence[Entries]) -> dict[str, list[str]]:
    """For each function of both sides, the keywords that only our signatures take."""
    found = {}
    for name in merged(ours).keys() & merged(theirs).keys():
        taken, refused_by = (
            set().union(*(keywords(entries[name]) for entries in side if name in entries))
            for side in (ours, theirs)
        )
        own = sorted(word for word in taken - refused_by if word[0] not in "*_")
        takes_any = any(word.startswith("**") for word in refused_by)
        if own and not takes_any and ".raw_ops." not in name:
            found[name] = own
    return found


def era_names(first: Sequence[Survey], later: Sequence[Survey]) -> dict[str, Any]:
    """`first` are the releases before 2.0, and start with the one before 1.0."""
    old = [module_members(survey.public()) for survey in first]
    new = [module_members(survey.public()) for survey in later]
    only: dict[str, tuple[Iterable[str], Iterable[str]]] = {
        "tensorflow0_only": (old[0], merged([*old[1:], *new])),
        "tensorflow1_only": (merged(old).keys() | {"tensorflow.contrib"}, merged(new)),
        "tensorflow2_only": (merged(new), merged(old)),
    }
    return {
        **{key: shortest_prefixes({*a} - NOT_EVIDENCE, b) for key, (a, b) in only.items()},
        "tensorflow1_keywords": own_keywords(old, new),
        "tensorflow2_keywords": own_keywords(new, old),
    }
