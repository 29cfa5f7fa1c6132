"""Whether a project's pins keep a package at a release that still works."""

import re
from collections.abc import Iterator

from tfcodemod.api import Module
from tfcodemod.source.read import read_source

_LISTS = "requirements.txt setup.py setup.cfg pyproject.toml Pipfile environment.yml".split()


def is_listed(module: Module, package: str) -> bool:
    pin = re.compile(rf"(?im)^[^#\n]*?\b{package.replace('-', '[-_]')}(?![\w-])")
    return any(map(pin.search, _texts(module)))


def is_held_back(module: Module, requirement: str) -> bool:
    """Whether a pin is within `requirement`, such as `numpy<2`, and is not one that we lift."""
    from ._versions import lenient_specifier, reaches, table  # `packaging` is slow to import.

    package, _, limit = requirement.partition("<")
    name = package.replace("-", "[-_]")
    pin = re.compile(
        rf"""(?im)^[^#\n]*?\b({name}(?:-headless)?)["']? *(?:= *["'])?([=<>~^][\d.*,=<>! ]+)"""
    )
    for text in _texts(module):
        for _, written in pin.findall(text):
            versions = lenient_specifier(written)
            if versions is not None and not reaches(versions, limit):
                floors = table()["floors"] | table()["floors_with_numpy_2"]
                if reaches(versions, floors.get(package, "0")):
                    return True
    return False


def _texts(module: Module) -> Iterator[str]:
    yield from (magic.text for magic in module.source.magics if "install" in magic.text)
    for listed in _LISTS:
        yield from (read_source(it.name, it.read_bytes()).text for it in module.locate(listed))
