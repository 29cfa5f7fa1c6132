"""Reads the packages that one side of a project asks for. Nothing of the project is run."""

import ast
import configparser
import posixpath
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

import tomlkit
from packaging.requirements import InvalidRequirement, Requirement
from tomlkit.exceptions import TOMLKitError

from tfcodemod.errors import FileError, UserError
from tfcodemod.knowledge.eras.pins import pinned_version
from tfcodemod.source.read import read_source
from tfcodemod.syntax.parse import parse

# The text of a file of the project, or "" where there is none.
Read = Callable[[str], str]

_INCLUDE = re.compile(r"(?:-r|--requirement)[ =]*(\S+)")
_INDEX_OPTION = re.compile(r"-i|-f|--(extra-)?index-url|--find-links|--trusted-host|--no-index")


class Needs(NamedTuple):
    packages: list[Requirement]
    index_options: list[str]


def read_needs(bytes_of: Callable[[str], bytes | None], folder: str) -> Needs:
    """From the first that has any: `requirements.txt` in `folder` or the root, or the metadata.

    A conda file names packages in its own way, so it gives only TensorFlow's and Keras's versions.
    """

    def read(path: str) -> str:
        try:
            return read_source(path, bytes_of(path) or b"").text
        except FileError as error:
            raise UserError(f"{path} {error.cause}") from error

    sources = [
        _requirements_file(read, posixpath.join(folder, "requirements.txt"), set()),
        _requirements_file(read, "requirements.txt", set()),
        _metadata(read),
    ]
    needs = Needs([], [])
    for line in next(filter(None, map(list, sources)), []):
        if _INDEX_OPTION.match(line):
            needs.index_options.append(line)
        # Editable installs and local paths are not requirements, and name the project itself.
        with suppress(InvalidRequirement):
            needs.packages.append(Requirement(line.partition(" --")[0]))
    conda = read("environment.yml") or read("environment.yaml")
    for package in ("tensorflow", "keras"):
        if last := pinned_version(conda, package):
            needs.packages.append(Requirement(f"{package}<{last[0]}.{last[1] + 1}"))
    return needs


def _requirements_file(read: Read, path: str, seen: set[str]) -> Iterator[str]:
    path = posixpath.normpath(path)
    if path in seen:
        return
    seen.add(path)
    for raw in re.sub(r"\\\r?\n", "", read(path)).splitlines():
        line = re.sub(r"(^|\s)#.*", "", raw).strip()
        if include := _INCLUDE.match(line):
            included = posixpath.join(posixpath.dirname(path), include[1])
            yield from _requirements_file(read, included, seen)
        elif line:
            yield line


def _metadata(read: Read) -> Iterator[str]:
    with suppress(TOMLKitError):
        project = tomlkit.parse(read("pyproject.toml")).get("project", {})
        yield from map(str, project.get("dependencies", []))
    with suppress(configparser.Error):
        settings = configparser.ConfigParser(interpolation=None)
        settings.read_string(read("setup.cfg"))
        yield from filter(None, settings.get("options", "install_requires").splitlines())
    with suppress(FileError, ValueError):
        for node in ast.walk(parse(read("setup.py")).root):
            if isinstance(node, ast.keyword) and node.arg == "install_requires":
                yield from map(str, ast.literal_eval(node.value))
