"""Where the private names of old releases are now."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from scripts.tables.existing import members_by_module
from scripts.tables.survey import V1, Entries, Survey, last, merged, module_members, parent

# Helpers that the op generator writes beside each op. They would double the table.
GENERATED_HELPER = re.compile(r"\._(dispatcher_for_\w+|\w+Output|\w+_outputs)$|_eager_fallback$")


def names_by_object(entries: Entries) -> dict[int, list[str]]:
    names = defaultdict(list)
    for name, entry in module_members(entries).items():
        if "id" in entry:
            names[entry["id"]].append(name)
    return names


def is_version1(survey: Survey) -> bool:
    return survey.versions["tensorflow"] < "2"


def old_public_names(survey: Survey) -> dict[int, list[str]]:
    """By object, spelled with the API version that keeps the old meaning today."""
    public = survey.public()
    if is_version1(survey):
        public = {V1 + name.removeprefix("tensorflow"): entry for name, entry in public.items()}
    return names_by_object(public)


def parameter_names(entry: dict[str, Any]) -> list[str]:
    return [parameter.partition("=")[0] for parameter in entry.get("parameters") or ()]


class Successors:
    """Finds today's name for a private name of an old release."""

    def __init__(self, today: Survey) -> None:
        self.today = today.names
        self.definitions = defaultdict(list)
        for name, entry in today.private().items():
            if entry.get("home") == parent(name):
                self.definitions[last(name)].append(name)

    def public(self, name: str, entry: dict[str, Any], old_names: list[str]) -> str | None:
        """The name spelled most like the private one. Equal constants prove nothing."""
        candidates = [
            other
            for other in old_names
            if other in self.today
            and parent(other)
            and (entry["kind"] != "value" or last(other) == last(name))
        ]
        return min(
            candidates,
            key=lambda other: (last(other) != last(name), other.count("."), len(other), other),
            default=None,
        )

    def private(self, name: str, entry: dict[str, Any]) -> str | None:
        """The one definition of that name, give or take an underscore, with the old parameters."""
        taken, plain = parameter_names(entry), last(name).lstrip("_")
        nearby = [f"{parent(name)}.{underscore}{plain}" for underscore in ("", "_")]
        is_telling = entry["kind"] == "class" or (taken and not taken[0].startswith("*"))
        elsewhere = self.definitions[last(name)] if is_telling else []
        for candidates in (nearby, elsewhere) if "parameters" in entry else ():
            matches = [
                other
                for other in candidates
                if other in self.today and parameter_names(self.today[other])[: len(taken)] == taken
            ]
            if len(matches) == 1:
                return matches[0]
        return None


def verdicts(old: Sequence[Survey], today: Survey) -> dict[str, tuple[str, str]]:
    """For each old private name: what became of it, and what to write."""
    successors = Successors(today)
    found: dict[str, tuple[str, str]] = {}
    for survey in old:
        public = old_public_names(survey)
        for name, entry in survey.private().items():
            now, owner = today.names.get(name), today.names.get(parent(name), {})
            if "id" not in entry or owner.get("kind") == "unread module":
                continue
            target = successors.public(name, entry, public.get(entry["id"], []))
            if now is None:
                target = target or successors.private(name, entry)
                # A name keeps the meaning that it had in TensorFlow 1.
                if target and (is_version1(survey) or name not in found):
                    found[name] = ("moved", target)
            elif is_version1(survey):
                found.pop(name, None)
                if target and entry["kind"] != "module":
                    is_same = now.get("id") == today.names[target]["id"]
                    found[name] = ("public" if is_same else "changed", target)
    return found


def private_names(old: Sequence[Survey], today: Survey) -> dict[str, Any]:
    """`public` names still work, `changed` ones are no longer the public thing, `moved` are gone.

    Under each old module stands each new one, with the names that it took: `old` or `old=new`.
    """
    table: dict[str, Any] = {kind: defaultdict(dict) for kind in ("moved", "changed", "public")}
    for name, (kind, target) in sorted(verdicts(old, today).items()):
        item = last(name) if last(name) == last(target) else f"{last(name)}={last(target)}"
        taken = table[kind][parent(name)]
        taken[parent(target)] = f"{taken.get(parent(target), '')} {item}".lstrip()
    entries = {n: entry for n, entry in today.private().items() if not GENERATED_HELPER.search(n)}
    members = members_by_module(entries)
    unread = {name for name, entry in entries.items() if entry["kind"] == "unread module"}
    known = merged(survey.private() for survey in old)
    table["members"] = {name: text for name, text in members.items() if name in known}
    table["other_modules"] = sorted(unread | (members.keys() - known.keys()))
    return table
