"""Whether a project's pins keep a package at a release that still works."""

import re

from tfcodemod.api import Module
from tfcodemod.source.read import read_source

_LISTS = ("requirements.txt", "setup.py", "setup.cfg", "pyproject.toml", "environment.yml")


def is_held_back(module: Module, requirement: str) -> bool:
    """Whether a pin is within `requirement`, such as `numpy<2`, and is not one that we lift."""
    from ._versions import lenient_specifier, reaches, table  # `packaging` is slow to import.

    package, _, limit = requirement.partition("<")
    name = package.replace("-", "[-_]")
    pin = re.compile(
        rf"""(?im)^[^#\n]*?\b({name}(?:-headless)?) *(?:= *["'])?([=<>~^][\d.*,=<>! ]+)"""
    )
    for file in (file for listed in _LISTS for file in module.locate(listed)):
        for _, written in pin.findall(read_source(file.name, file.read_bytes()).text):
            versions = lenient_specifier(written)
            if versions is not None and not reaches(versions, limit):
                floors = table()["floors"] | table()["floors_with_numpy_2"]
                if reaches(versions, floors.get(package, "0")):
                    return True
    return False
