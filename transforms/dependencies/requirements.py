import posixpath
import re
from collections.abc import Iterator

from tfcodemod.errors import FileError
from tfcodemod.rule.document import Document
from tfcodemod.rule.finding import Finding
from tfcodemod.rule.project import Project
from tfcodemod.rule.rule import rule

_HASH = re.compile(r"--hash=")
_FOLDERS_OF_PINS = {"requirements", "docs", "env", "envs", "conda"}


@rule("requirements", project=True)
def move_pins(project: Project) -> Iterator[Finding]:
    """Old pins install a TensorFlow on which migrated code cannot run, or nothing at all.

    In `requirements*.txt`, `setup.py`, `setup.cfg`, `pyproject.toml`, `Pipfile` and
    `environment.yml`, the TensorFlow pin moves, `keras` becomes `tf-keras`, pins that cannot be
    installed beside them are lifted, and what other fixes need is added.
    """
    # `packaging` is slow to import, and most runs meet no such file.
    from .pin_files import reader_for
    from .planning import findings_for, is_legacy, names_framework

    legacy = [path for path, facts in project.facts.facts.items() if is_legacy(facts)]
    for path in sorted(project.targets) if legacy else ():
        reader, folder = reader_for(path), _folder_served(path)
        if reader is None or not any(module.startswith(folder) for module in legacy):
            continue
        try:
            document = project.document(path)
            lists = list(reader(document))
        except FileError as error:
            if path not in project.facts.facts and not path.endswith(".py"):
                raise FileError(f"{path}: {error.cause}") from error
            continue  # A broken setup.py is reported where it is parsed.
        needed = {
            package
            for finding in project.findings
            if finding.fix and finding.path.startswith(folder)
            for package in finding.fix.packages
        }
        gaining = list(filter(names_framework, lists))
        if not gaining and path.startswith(f"{folder}docs/"):
            continue
        gaining = gaining or [pins for pins in lists if pins.pins and not pins.is_optional][:1]
        findings = [
            finding
            for pins in lists
            for finding in findings_for(document, pins, needed, gains=pins in gaining)
        ]
        yield from _unless_generated(document, findings)


def _folder_served(path: str) -> str:
    """The folder, with its final slash, whose code a file lists the requirements of."""
    folder = posixpath.dirname(path)
    if posixpath.basename(folder) in _FOLDERS_OF_PINS:
        folder = posixpath.dirname(folder)
    return posixpath.join(folder, "")


def _unless_generated(document: Document, findings: list[Finding]) -> Iterator[Finding]:
    from .conda_file import EXACT_BUILD

    if findings and (locked := _HASH.search(document.text)):
        advice = "compile this file again from its input, with `tensorflow` and `tf-keras`"
        yield document.manual(locked.span(), f"hashes tie it to the old versions: {advice}")
        return
    yield from findings
    edited = {finding.place.line for finding in findings if finding.fix}
    for build in (
        EXACT_BUILD.finditer(document.text) if "python>=" in _after(document, findings) else ()
    ):
        if document.source.place(build.start()).line not in edited:
            advice = "keep only the packages that the project imports, without builds"
            yield document.manual(build.span(), f"exact builds are for the old Python: {advice}")
            return


def _after(document: Document, findings: list[Finding]) -> str:
    """The text of a file, followed by all that the findings write into it."""
    fixes = (finding.fix for finding in findings if finding.fix)
    return document.text + "".join(edit.text for fix in fixes for edit in fix.edits)
