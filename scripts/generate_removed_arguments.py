"""Writes transforms/tables/signatures/: the arguments, members and settings that are gone.

    python -m scripts.generate_removed_arguments CURRENT_SURVEY OLD_SURVEY...

A survey is the output of `survey_signatures`.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

TABLES = Path(__file__).parent.parent / "transforms" / "tables" / "signatures"
# The classes whose objects analysis can trace to their library.
TRACED = """h5py.Dataset h5py.File matplotlib.axes.Axes matplotlib.figure.Figure
    matplotlib.backends.backend_agg.FigureCanvasAgg networkx.DiGraph networkx.Graph
    pandas.DataFrame pandas.Series PIL.Image.Image PIL.ImageDraw.ImageDraw""".split()


def gone(olds: list[Any], news: list[Any]) -> str:
    """The names that none of the current signatures takes."""
    if not all(news) or any(new["is_open"] for new in news):
        return ""
    names = {name for old in olds for name in old["names"]} - {"self"}
    return " ".join(sorted(names.difference(*(new["names"] for new in news))))


def named(olds: list[Any], new: Any) -> str:
    """What each position stood for in all old releases, with `-` where it still does."""
    kept = new["positional"]
    agreed = []
    for names in zip(*(old["positional"] for old in olds), strict=False):
        if len(set(names)) > 1 or names[0] not in new["names"]:
            break
        agreed.append(names[0])
    if "*" in kept or len(agreed) <= len(kept) or agreed[: len(kept)] != kept:
        return ""
    return " ".join(["-"] * len(kept) + agreed[len(kept) :])


def table(new: Any, olds: list[Any]) -> dict[str, Any]:
    arguments = {}
    for name, signature in new["callables"].items():
        before = list(filter(None, (old["callables"].get(name) for old in olds)))
        if signature and before and ".core." not in name:
            entry = {"gone": gone(before, [signature]), "named": named(before, signature)}
            arguments[name] = {key: value for key, value in entry.items() if value}
    # Analysis knows an object's library and not its class, so a member has to be gone from all.
    current, former = defaultdict(list), defaultdict(list)
    for members in new["classes"].values():
        for member, signature in members.items():
            current[member].append(signature)
    for members in (old["classes"].get(name, {}) for old in olds for name in TRACED):
        for member, signature in members.items():
            former[member] += [signature] if signature else []
    methods = {name: gone(former[name], current[name]) for name in former if name in current}
    settings = {key for old in olds for key in old["settings"]}.difference(new["settings"])
    return {
        "version": 1,
        "from": [old["version"] for old in olds],
        "to": new["version"],
        "arguments": {name: entry for name, entry in sorted(arguments.items()) if entry},
        "methods": {name: {"gone": names} for name, names in sorted(methods.items()) if names},
        "members": " ".join(
            sorted(name for name in former if former[name] and name not in current)
        ),
        "settings": " ".join(sorted(settings)),
    }


def main(current: str, *earlier: str) -> None:
    surveys = [json.loads(Path(path).read_bytes()) for path in earlier]
    TABLES.mkdir(exist_ok=True)
    for package, new in json.loads(Path(current).read_bytes()).items():
        made = table(new, [survey[package] for survey in surveys if package in survey])
        rows = {key: made.pop(key) for key in ("arguments", "methods")}
        parts = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in made.items()]
        for key, entries in rows.items():  # a line an entry
            lines = [f"  {json.dumps(name)}: {json.dumps(it)}" for name, it in entries.items()]
            parts.append(f'"{key}": {{\n' + ",\n".join(lines) + "\n }")
        (TABLES / f"{package}.json").write_text("{\n " + ",\n ".join(parts) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
