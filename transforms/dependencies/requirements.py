from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from tfcodemod.api import Document, Finding, Project, rule
from tfcodemod.errors import FileError
from tfcodemod.source.ignore import with_parents

from ._installers import Served, installers_among
from ._needs import legacy_modules, modules_on_compat, needs_of

if TYPE_CHECKING:
    from ._lists.pin import PinList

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
    from ._generated import advice_for_lock, locks_made_from
    from ._leftovers import left_in, left_in_module

    served = Served(project.facts.outlines.keys())
    known: dict[str, list[Finding]] = {}
    for finding in _moved(project, served):
        known.setdefault(finding.path, []).append(finding)
        yield finding
    folders = {"", *(f"{folder}/" for folder in with_parents(on_compat))}
    modules = {path for path in project.facts.outlines if path.endswith(".py")}
    others = {*installers_among(project.targets), *known} - project.facts.outlines.keys()
    edited = [path for path, found in known.items() if any(it.fix for it in found)]
    stale = set(locks_made_from(project, edited))
    for path in sorted(others | modules.intersection(project.targets)):
        if path in known or served(path) in folders:
            find = left_in_module if path in modules else left_in
            for finding in find(project, path, known.get(path, [])):
                stale.discard(path)
                yield finding
    for path in sorted(stale):
        message = f"this is about to be out of date: {advice_for_lock(path)}"
        yield project.document(path).manual((0, 0), message, said_once=True)


def _moved(project: Project, served: Served) -> Iterator[Finding]:
    if all(path.endswith(".py") and not path.endswith("setup.py") for path in project.targets):
        return
    from ._changes import keeps_numpy_1
    from ._generated import unless_generated
    from ._planning import findings_for, has_old_pins, names_framework

    legacy = legacy_modules(project)
    folders = {"", *(f"{folder}/" for folder in with_parents(legacy))}
    by_folder = lists_by_folder(project, served, folders.__contains__) if legacy else {}
    for folder, files in by_folder.items():
        needs = needs_of(project, [path for path in legacy if path.startswith(folder)], folder)
        every = [pins for _, lists in files for pins in lists]
        # Where no list names TensorFlow, the main one gets what is needed.
        main = [pins for pins in every if pins.pins and not pins.is_optional]
        gaining = list(filter(names_framework, every)) or main[:1]
        is_old = any(map(has_old_pins, every))
        for document, lists in files:
            found: list[Finding] = []
            has_numpy_1 = any(map(keeps_numpy_1, lists))
            for pins in lists:
                # What is installed apart from TensorFlow, such as a linter, can keep its pins.
                is_with = is_old and (pins in gaining or pins in main or not pins.installs)
                found += findings_for(
                    document,
                    pins,
                    needs,
                    gains=pins in gaining,
                    is_in_old_set=is_with,
                    has_numpy_1=has_numpy_1,
                )
            yield from unless_generated(document, found)


def lists_by_folder(
    project: Project, served: Served, is_wanted: Callable[[str], bool] = lambda _: True
) -> Lists:
    """A file that serves no wanted folder itself goes with the first that includes it."""
    from ._lists.readers import constraints, included_by, python_lists, reader_for

    paths = sorted(project.targets, key=lambda path: (path.count("/"), path))
    readers = {path: it for path in paths if (it := reader_for(path)) and is_wanted(served(path))}
    pending = [(path, served(path)) for path in readers]
    required = set()
    documents = []
    for path, folder in pending:
        try:
            documents.append((project.document(path), folder))
        except FileError as error:
            if path.endswith(".py"):
                continue  # It is reported where it is parsed.
            raise FileError(f"{path}: {error.cause}") from error
        for included, reader in included_by(documents[-1][0]):
            if included in project.targets and not included.endswith((".toml", ".py", ".cfg")):
                pending += [] if included in readers else [(included, folder)]
                # How a file is used says more than its name.
                if included not in required:
                    readers[included] = reader
                required |= set() if reader is constraints else {included}
    found: Lists = {}
    for document, folder in documents:
        with suppress(FileError):  # A setup.py that cannot be parsed.
            lists = [*readers[document.path](document), *python_lists(document)]
            found.setdefault(folder, []).append((document, lists))
    return found
