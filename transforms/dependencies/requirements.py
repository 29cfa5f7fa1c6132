from collections.abc import Iterator
from typing import TYPE_CHECKING

from tfcodemod.api import Document, Finding, Project, rule
from tfcodemod.errors import FileError
from tfcodemod.source.ignore import with_parents

from ._installers import Served, installers_among
from ._needs import legacy_modules, modules_on_compat, needs_of

if TYPE_CHECKING:
    from ._pin import PinList

Lists = dict[str, list[tuple[Document, list["PinList"]]]]


@rule("requirements", project=True)
def move_pins(project: Project) -> Iterator[Finding]:
    """Old pins install a TensorFlow on which migrated code cannot run, or nothing at all.

    In requirements and constraints files, `setup.py`, `setup.cfg`, `pyproject.toml`, `Pipfile`
    and `environment.yml`, the TensorFlow pin moves, `keras` becomes `tf-keras`, pins that cannot
    be installed beside them are lifted, and what other fixes need is added. An old TensorFlow or
    Keras in any other form, such as a URL, a lock file or a shell script, is reported.
    """
    on_compat = modules_on_compat(project)
    if not on_compat:
        return
    # `packaging` is slow to import.
    from ._leftovers import left_in, left_in_module

    served = Served(project.facts.outlines.keys())
    known: dict[str, list[Finding]] = {}
    for finding in _moved(project, served):
        known.setdefault(finding.path, []).append(finding)
        yield finding
    folders = {"", *(f"{folder}/" for folder in with_parents(on_compat))}
    modules = {path for path in project.facts.outlines if path.endswith(".py")}
    others = {*installers_among(project.targets), *known} - project.facts.outlines.keys()
    for path in sorted(others | modules.intersection(project.targets)):
        if path in known or served(path) in folders:
            find = left_in_module if path in modules else left_in
            yield from find(project, path, known.get(path, []))


def _moved(project: Project, served: Served) -> Iterator[Finding]:
    from ._generated import unless_generated
    from ._planning import findings_for, names_framework

    legacy = legacy_modules(project)
    for folder, files in lists_by_folder(project, served).items() if legacy else ():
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


def lists_by_folder(project: Project, served: Served) -> Lists:
    from ._pin_files import included_by, python_lists, reader_for

    found: Lists = {}
    paths = sorted(project.targets, key=lambda path: (path.count("/"), path))
    pending = [(path, reader, served(path)) for path in paths if (reader := reader_for(path))]
    seen = {path for path, *_ in pending}
    for path, reader, folder in pending:
        try:
            document = project.document(path)
            lists = [*reader(document), *python_lists(document)]
        except FileError as error:
            if path.endswith(".py"):
                continue  # It is reported where it is parsed.
            raise FileError(f"{path}: {error.cause}") from error
        found.setdefault(folder, []).append((document, lists))
        for included, its_reader in included_by(document, reader):
            if included in project.targets and included not in seen:
                seen.add(included)
                pending.append((included, its_reader, folder))
    return found
