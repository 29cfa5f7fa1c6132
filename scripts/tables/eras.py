"""The names and keywords that show which era a program was written for."""

from collections.abc import Iterable, Sequence
from typing import Any

from scripts.tables.survey import Entries, Survey, merged, module_members, parent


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


def keras_entries(survey: Survey, *roots: str) -> Entries:
    return merged(module_members(survey.under(root, "keras")) for root in roots)


def own_names(entries: Entries) -> set[str]:
    return {name for name, entry in entries.items() if is_keras_own(entry)}


def is_keras_own(entry: dict[str, Any]) -> bool:
    """Not something that an old Keras module merely imports."""
    if entry["kind"] == "module":
        return "walked" in entry
    return "keras" in entry.get("home", "keras")


def era_names(
    first: Sequence[Survey], second: Sequence[Survey], keras2: Survey, keras3: Survey
) -> dict[str, Any]:
    old = [module_members(survey.public()) for survey in first]
    new = [module_members(survey.public()) for survey in (*second, keras2, keras3)]
    in_keras2 = keras_entries(first[-1], "keras", "tensorflow.keras")
    in_keras2 |= keras_entries(keras2, "tf_keras", "tensorflow.compat.v1.keras")
    in_keras3 = keras_entries(keras3, "keras", "tensorflow.keras")
    not_evidence = {"keras.src", "keras.api", "tensorflow.pywrap_tensorflow", "tensorflow.tsl"}
    only: dict[str, tuple[Iterable[str], Iterable[str]]] = {
        "tensorflow1_only": (merged(old).keys() | {"tensorflow.contrib"}, merged(new)),
        "tensorflow2_only": (merged(new), merged(old)),
        "keras2_only": (own_names(in_keras2), in_keras3),
        "keras3_only": (own_names(in_keras3), in_keras2),
    }
    return {
        **{key: shortest_prefixes({*a} - not_evidence, b) for key, (a, b) in only.items()},
        "tensorflow1_keywords": own_keywords(old, new),
        "tensorflow2_keywords": own_keywords(new, old),
    }
