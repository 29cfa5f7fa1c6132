"""Prints the parameters of each name in names.json that the installed release has."""

import json
import os
from pathlib import Path

from survey_install import parameters, resolve


def look_up(name):
    """By attribute, but a private module has to be imported first."""
    parts = name.split(".")
    for length in range(len(parts) - 1, 1, -1) if parts[1] != "compat" else ():
        try:
            found = __import__(".".join(parts[:length]), fromlist=[parts[length]])
        except ImportError:
            continue
        for part in parts[length:]:
            found = getattr(found, part)
        return found
    return resolve(name)


def main():
    os.environ["TF_USE_LEGACY_KERAS"] = "1"
    __import__("tensorflow")
    existing = {}
    for name in json.loads(Path("names.json").read_bytes()):
        try:
            member = look_up(name)
        except (AttributeError, ImportError):
            continue
        existing[name] = parameters(member) if callable(member) else None
    Path("existing.json").write_text(json.dumps(existing), "utf-8")


if __name__ == "__main__":
    main()
