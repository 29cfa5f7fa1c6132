"""Writes transforms/tables/removed/: the names that Python and common libraries have dropped.

    python scripts/generate_removed_names.py SURVEY...

Run it on the current Python, with the current release of each library. A survey is the output of
`survey_library.py` on an old install. Where the old function or class had a second name that
still exists, the table gives that name.
"""

import importlib
import json
import re
import sys
import warnings
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

TABLES = Path(__file__).parent.parent / "transforms" / "tables" / "removed"
PRIVATE = re.compile(r"\._|^numpy\.core\.|^cv2\.cv2\.")


@cache
def exists(name: str) -> bool:
    owner, _, member = name.rpartition(".")
    try:
        importlib.import_module(name)
    except ImportError as error:
        if not f"{name}.".startswith(f"{error.name}.") or name in sys.stdlib_module_names:
            return True  # It is there, but needs something that this machine lacks.
        try:
            return bool(owner) and hasattr(importlib.import_module(owner), member)
        except ImportError:  # from the owner itself, or from its way of refusing the member
            return owner not in sys.modules and exists(owner)
    except Exception:  # Gym has an error of its own for a package that is not installed.
        return True
    return True


def best_name(old: str, candidates: list[str]) -> str:
    """Prefers a built-in name, then the same last part, then the shortest."""
    homes = ("builtins.", "numpy.", old.partition(".")[0] + ".")
    public = (name for name in candidates if name.startswith(homes) and not PRIVATE.search(name))
    living = list(filter(exists, public))

    def rank(name: str) -> tuple[bool, bool, int, int, str]:
        renamed = name.rpartition(".")[2] != old.rpartition(".")[2]
        return not name.startswith("builtins."), renamed, name.count("."), len(name), name

    return min(living, key=rank, default="")


def removed_names(modules: dict[str, dict[str, int | None]]) -> dict[str, str]:
    """From each name that is gone to its other name, or to "" where it has none."""
    names_of = defaultdict(list)
    for module, members in modules.items():
        for member, identity in members.items():
            if identity:
                names_of[identity].append(f"{module}.{member}")
    removed = {module: "" for module in modules if not exists(module)}
    for module, members in modules.items():
        for member, identity in members.items():
            is_leftover = len(member) == 1  # such as a loop's variable
            if not is_leftover and not exists(name := f"{module}.{member}"):
                other = best_name(name, names_of[identity] if identity else [])
                if other or module not in removed:
                    removed[name] = other
    return removed


def grouped(removed: dict[str, str]) -> dict[str, dict[str, str]]:
    """By old module, then by new module ("" for none). `a=b` is a member that was renamed."""
    groups: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for old, new in sorted(removed.items()):
        old_module, _, old_member = old.rpartition(".")
        new_module, _, new_member = new.rpartition(".")
        renamed = f"={new_member}" if new_member not in ("", old_member) else ""
        groups[old_module][new_module].append(old_member + renamed)
    return {old: {new: " ".join(it) for new, it in group.items()} for old, group in groups.items()}


def current_version(package: str) -> str:
    if package == "python":
        return sys.version.split()[0]
    return str(importlib.import_module(package).__version__)


def main(surveys: list[str]) -> None:
    warnings.simplefilter("ignore")
    tables: dict[str, dict[str, Any]] = defaultdict(lambda: {"from": [], "names": {}})
    for path in surveys:
        survey = json.loads(Path(path).read_text("utf-8"))
        removed = removed_names(survey["modules"])
        for package, version in survey["versions"].items():
            tables[package]["from"].append(version)
            for old, new in removed.items():
                if package in ("python", old.partition(".")[0]):
                    tables[package]["names"][old] = new or tables[package]["names"].get(old, "")
    TABLES.mkdir(exist_ok=True)
    for package, table in tables.items():
        content = {"version": 1, "from": table["from"], "to": current_version(package)}
        text = json.dumps({**content, "modules": grouped(table["names"])}, indent=1)
        (TABLES / f"{package}.json").write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
