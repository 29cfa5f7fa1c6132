import posixpath
from collections.abc import Iterator
from typing import TYPE_CHECKING

from tfcodemod.errors import FileError
from tfcodemod.rule.document import Document
from tfcodemod.rule.finding import Finding
from tfcodemod.rule.project import Project
from tfcodemod.rule.rule import rule

from ._needs import legacy_modules, needs_of

if TYPE_CHECKING:
    from ._pin import PinList

_FOLDERS_OF_PINS = {"requirements", "docs", "env", "envs", "conda"}


@rule("requirements", project=True)
def move_pins(project: Project) -> Iterator[Finding]:
    """Old pins install a TensorFlow on which migrated code cannot run, or nothing at all.

    In `requirements*.txt`, `setup.py`, `setup.cfg`, `pyproject.toml`, `Pipfile` and
    `environment.yml`, the TensorFlow pin moves, `keras` becomes `tf-keras`, pins that cannot be
    installed beside them are lifted, and what other fixes need is added.
    """
    legacy = legacy_modules(project)
    if not legacy:
        return
    # `packaging` is slow to import.
    from ._generated import unless_generated
    from ._planning import findings_for, names_framework

    for folder, files in _lists_by_folder(project).items():
        modules = [path for path in legacy if path.startswith(folder)]
        if not modules:
            continue
        needs = needs_of(project, modules, folder)
        every = [pins for _, lists in files for pins in lists]
        # Where no list names TensorFlow, the main one gets what is needed.
        main = [pins for pins in every if pins.pins and not pins.is_optional]
        gaining = list(filter(names_framework, every)) or main[:1]
        for document, lists in files:
            found = (findings_for(document, pins, needs, gains=pins in gaining) for pins in lists)
            yield from unless_generated(document, [one for each in found for one in each])


def _lists_by_folder(project: Project) -> dict[str, list[tuple[Document, list["PinList"]]]]:
    from ._pin_files import python_lists, reader_for

    found: dict[str, list[tuple[Document, list[PinList]]]] = {}
    for path in sorted(project.targets, key=lambda path: (path.count("/"), path)):
        if reader := reader_for(path):
            try:
                document = project.document(path)
                lists = [*reader(document), *python_lists(document)]
            except FileError as error:
                if path.endswith(".py"):
                    continue  # It is reported where it is parsed.
                raise FileError(f"{path}: {error.cause}") from error
            found.setdefault(_folder_served(path), []).append((document, lists))
    return found


def _folder_served(path: str) -> str:
    """The folder, with its final slash, whose code a file lists the requirements of."""
    folder = posixpath.dirname(path)
    if posixpath.basename(folder) in _FOLDERS_OF_PINS:
        folder = posixpath.dirname(folder)
    return posixpath.join(folder, "")
