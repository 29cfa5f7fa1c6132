"""The libraries that cannot work on the current stack."""

import json
from functools import cache
from typing import NamedTuple

from ..tables import TABLES


class Library(NamedTuple):
    """A row of the table."""

    package: str
    release: str  # the last one, or the last before `works_from`
    instead: str = ""
    also: str = ""  # another package with the same module and the same fate
    works_from: str = ""
    only: str = ""  # the names that tell it from a successor or a namesake
    works_with: str = ""  # a requirement that lets it work, such as `numpy<2`
    is_python_only: bool = False  # it is not TensorFlow that it is too old for

    @property
    def message(self) -> str:
        if self.works_with:
            other = f", or use {self.instead}" if self.instead else ""
            return f"`{self.package}` fails to import unless you pin `{self.works_with}`{other}"
        name = f"`{self.package}`" + (f" before {self.works_from}" if self.works_from else "")
        stack = "Python and NumPy" if self.is_python_only else "TensorFlow and Keras"
        copy = (
            "" if self.is_python_only else ", or copy what you use into the project and migrate it"
        )
        return f"{name} cannot work on the current {stack}: use {self.instead}{copy}"


@cache
def libraries() -> dict[str, Library]:
    """By the name that is imported."""
    table = TABLES / "stranded_libraries.json"
    rows = json.loads(table.read_bytes())["libraries"]
    return {module: Library(**row) for module, row in rows.items()}


def library_of_package(name: str) -> Library | None:
    certain = (library for library in libraries().values() if not library.works_with)
    return next((library for library in certain if name in (library.package, library.also)), None)
