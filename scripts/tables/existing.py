"""What the current release has, and what TensorFlow 1.15 had."""

from typing import Any

from scripts.tables.eras import own_keywords
from scripts.tables.survey import V1, V2, Entries, Survey, last, module_members, parent


def members_by_module(entries: Entries) -> dict[str, str]:
    members: dict[str, list[str]] = {
        name: [] for name, entry in entries.items() if entry.get("walked")
    }
    for name in module_members(entries):
        if parent(name) in members:
            members[parent(name)].append(last(name))
    return {module: " ".join(sorted(names)) for module, names in members.items()}


def public_names(today: Survey, keras3: Survey) -> dict[str, Any]:
    version1 = today.public(V1)
    imports = {name: entry.get("imported") for name, entry in version1.items()}
    version2 = today.public(V2)
    current = today.public() | keras3.public()
    return {
        "compat.v1": members_by_module(version1),
        "current": members_by_module(current),
        "compat.v1 keywords": own_keywords([module_members(version1)], [version2]),
        "current keywords": own_keywords([module_members(version2)], [version1]),
        "different": sorted(
            name
            for name, entry in module_members(version1).items()
            if entry["kind"] != "module"
            and name in current
            and entry["id"] != version2.get(name, {}).get("id")
        ),
        "attribute_only": sorted(
            n for n, result in imports.items() if result in ("error", "other")
        ),
    }


def signatures(survey: Survey) -> dict[str, Any]:
    """Every public name. A class lists its attributes only under the first of its names."""
    entries = survey.public()
    owners: dict[int, str] = {}
    for name in sorted(module_members(entries), key=lambda name: (name.count("."), name)):
        owners.setdefault(entries[name]["id"], name)
    return {
        "parameters": {
            name.removeprefix("tensorflow."): entry.get("parameters")
            for name, entry in entries.items()
            if (owner := entries.get(parent(name)))
            and (owner["kind"] == "module" or owners[owner["id"]] == parent(name))
        }
    }
