"""Settings, from the project's files and the command line."""

import configparser
import dataclasses
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tfcodemod.analysis.facts import Era
from tfcodemod.errors import UserError

SETTINGS_VERSION = 1
ERAS = [era.value for era in Era if era is not Era.UNKNOWN]
_LISTS = ("select", "ignore", "exclude", "rules")
_SWITCHES = ("unsafe", "force-exclude")


@dataclass(frozen=True)
class Settings:
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    force_exclude: bool = False
    unsafe: bool = False
    era: Era | None = None
    jobs: int = 0  # as many as pay off
    rules: tuple[str, ...] = ()  # files of users' own rules, as absolute paths
    cache: bool = True

    def overridden(self, **flags: Any) -> "Settings":
        """These settings, with the flags that were given winning."""
        given = {name: value for name, value in flags.items() if value not in (None, ())}
        return dataclasses.replace(self, **given)


def load_settings(start: Path, root: Path) -> Settings:
    """From the nearest file that has our section, looking from `start` up to `root`."""
    for folder in (start, *start.parents):
        for file in (folder / "pyproject.toml", folder / "setup.cfg"):
            if (section := _section(file)) is not None:
                return _parsed(section, file)
        if not folder.parent.is_relative_to(root):
            break
    return Settings()


def _section(file: Path) -> Mapping[str, Any] | None:
    try:
        data = file.read_bytes() if file.is_file() else b""
        if b"tfcodemod" not in data:
            return None
        if file.suffix == ".toml":
            import tomlkit  # Slow to import, and few projects have settings.

            section = (
                tomlkit.parse(data.decode("utf-8-sig")).unwrap().get("tool", {}).get("tfcodemod")
            )
            return None if section is None else dict(section)
        parser = configparser.ConfigParser(interpolation=None, inline_comment_prefixes="#")
        parser.read(file, "utf-8-sig")
        return _typed(parser["tfcodemod"]) if parser.has_section("tfcodemod") else None
    except (OSError, ValueError, TypeError, configparser.Error) as error:
        raise UserError(f"{file}: cannot read the settings: {error}") from None


def _typed(section: configparser.SectionProxy) -> dict[str, Any]:
    typed: dict[str, Any] = {}
    for key, text in section.items():
        name = key.replace("_", "-")
        if name in _LISTS:
            typed[name] = [item.strip() for item in re.split(r"[,\n]", text) if item.strip()]
        elif name in _SWITCHES:
            typed[name] = section.getboolean(key)
        else:
            typed[name] = int(text) if name in ("jobs", "version") else text
    return typed


def _parsed(section: Mapping[str, Any], file: Path) -> Settings:
    values: dict[str, Any] = {}
    for key, value in section.items():
        name = key.replace("_", "-")
        if name in _LISTS:
            is_valid = isinstance(value, list) and all(isinstance(item, str) for item in value)
            expected, value = "a list of strings", tuple(value) if is_valid else None
        elif name in _SWITCHES:
            expected, is_valid = "true or false", isinstance(value, bool)
        elif name == "jobs":
            expected, is_valid = "a whole number", type(value) is int and value >= 0
        elif name == "from":
            expected, is_valid = f"one of {', '.join(ERAS)}", value in ERAS
            name, value = "era", Era(value) if is_valid else None
        elif name == "version":
            expected = f"{SETTINGS_VERSION}; a later one needs a later tfcodemod"
            is_valid = value == SETTINGS_VERSION
        else:
            known = ", ".join(sorted((*_LISTS, *_SWITCHES, "from", "jobs", "version")))
            raise UserError(f"{file}: unknown setting `{key}`. The settings are: {known}.")
        if not is_valid:
            raise UserError(f"{file}: `{key}` must be {expected}.")
        values[name.replace("-", "_")] = value
    values.pop("version", None)
    values["rules"] = tuple(str(file.parent / path) for path in values.get("rules", ()))
    return Settings(**values)
