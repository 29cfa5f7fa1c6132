"""Settings, from the project's files and the command line."""

import configparser
import dataclasses
import posixpath
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tfcodemod.engine.catalogue import targets
from tfcodemod.errors import UserError
from tfcodemod.knowledge.eras.stated import DIALECTS, ERAS, Origin
from tfcodemod.source.root import project_path

SETTINGS_VERSION = 1
ORIGINS = (*ERAS, *DIALECTS)
_FILES = ("pyproject.toml", "setup.cfg")
_LISTS = ("select", "ignore", "exclude", "rules", "program")
_SWITCHES = ("unsafe", "force-exclude", "modern")


@dataclass(frozen=True)
class Settings:
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    force_exclude: bool = False
    unsafe: bool = False
    stated: tuple[Origin, ...] = ()  # by --from; `stored_origins` has those of the settings
    target: str = next(iter(targets()))
    program: tuple[str, ...] = ()  # the entry points to convert, as absolute paths; else all
    modern: bool = False
    jobs: int = 0  # as many as pay off
    rules: tuple[str, ...] = ()  # files of users' own rules, as absolute paths
    cache: bool = True
    stored: "Settings | None" = None  # without the flags

    def overridden(self, **flags: Any) -> "Settings":
        """These settings, with the flags that were given winning."""
        given = {name: value for name, value in flags.items() if value not in (None, ())}
        return dataclasses.replace(self, **given, stored=self)


def load_settings(start: Path, root: Path) -> Settings:
    """From the nearest file that has our section, looking from `start` up to `root`."""
    for folder in (start, *start.parents):
        for file in map(folder.joinpath, _FILES):
            if (section := _section(file)) is not None:
                return _parsed(section, file)
        if not folder.parent.is_relative_to(root):
            break
    return Settings()


def origins_in(texts: Iterable[str], root: Path, folder: str = "") -> tuple[Origin, ...]:
    """From `ORIGIN` and `PATH=ORIGIN`, with the deepest path first. Raises ValueError."""
    origins = []
    for text in texts:
        path, _, value = map(str.strip, text.rpartition("="))
        if value not in ORIGINS:
            raise ValueError(f"{value!r} is not one of {', '.join(ORIGINS)}")
        name = project_path(root, root / folder / path)
        if name is None or not (root / name).exists():
            raise ValueError(f"the project at {root} has no {path!r}")
        origins.append(Origin("" if name == "." else name, value))
    return _deepest_first(origins)


def stored_origins(root: Path, files: Iterable[str]) -> tuple[Origin, ...]:
    """What `from` says in the settings of any folder. Each file speaks for its own folder."""
    origins: list[Origin] = []
    paths = {*_FILES, *(path for path in files if path.endswith(_FILES))}
    for folder, name in sorted(map(posixpath.split, paths)):
        file = root / folder / name
        given = (_section(file) or {}).get("from", []) if name in _FILES else []
        try:
            if isinstance(given, Mapping):
                given = [f"{path}={value}" for path, value in given.items()]
            origins += origins_in(
                map(str, given if isinstance(given, list) else [given]), root, folder
            )
        except ValueError as error:
            raise UserError(f"{file}: `from` is wrong: {error}.") from None
    return _deepest_first(origins)


def _deepest_first(origins: Iterable[Origin]) -> tuple[Origin, ...]:
    return tuple(sorted(origins, key=lambda origin: -len(origin.path)))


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
        if name in (*_LISTS, "from"):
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
            continue  # `stored_origins` reads it.
        elif name == "target":
            expected, is_valid = f"one of {', '.join(targets())}", value in list(targets())
        elif name == "version":
            expected = f"{SETTINGS_VERSION}; a later one needs a later tfcodemod"
            is_valid = value == SETTINGS_VERSION
        else:
            known = ", ".join(sorted((*_LISTS, *_SWITCHES, "from", "jobs", "target", "version")))
            raise UserError(f"{file}: unknown setting `{key}`. The settings are: {known}.")
        if not is_valid:
            raise UserError(f"{file}: `{key}` must be {expected}.")
        values[name.replace("-", "_")] = value
    values.pop("version", None)
    for name in ("rules", "program"):
        values[name] = tuple(str(file.parent / path) for path in values.get(name, ()))
    return Settings(**values)
