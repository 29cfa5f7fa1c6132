"""Adds the support package to what a project's wheel holds."""

import posixpath
import re
from collections.abc import Collection, Iterator
from itertools import chain

from tfcodemod.analysis.names import SUPPORT_PACKAGE
from tfcodemod.errors import FileError
from tfcodemod.rule.finding import Finding
from tfcodemod.rule.fix import Fix
from tfcodemod.rule.project import Project

from ._packaging_pyproject import pyproject_listing
from ._packaging_setuptools import Listing, setup_cfg_listing, setup_py_listing, unlisted_packages

# The first that says which packages there are decides; pyproject.toml can also do so by silence.
_READERS = {
    "setup.py": setup_py_listing,
    "setup.cfg": setup_cfg_listing,
    "pyproject.toml": pyproject_listing,
}
_LISTED = re.compile(rf"^(?![ \t]*(from|import) )[^#\n]*{SUPPORT_PACKAGE}", re.MULTILINE)


def packaging_findings(
    project: Project, copies: Collection[str], is_due: bool
) -> Iterator[Finding]:
    """`copies` are the folders with the package. Unless `is_due`, a fix waits until one is made."""
    files = set(project.files)
    for folder in sorted(
        {posixpath.dirname(p) for p in files if posixpath.basename(p) in _READERS}
    ):
        paths = [path for name in _READERS if (path := posixpath.join(folder, name)) in files]
        listing = _listing(paths, project)
        if listing is None or listing.path not in project.targets:
            continue
        document = project.document(listing.path)
        source_root = posixpath.normpath(posixpath.join(folder, listing.source_root))
        if source_root.removesuffix(".") not in copies or _LISTED.search(document.text):
            continue
        message = f"the project's modules import `{SUPPORT_PACKAGE}`, so it has to be packaged too"
        if listing.fix is None:
            yield document.manual(listing.span, f"{message}: list it among the packages")
        elif listing.fix.edits:
            provides = Fix(provides=(f"packaging:{listing.path}",))
            yield document.safe(listing.span, message, listing.fix, provides, on_demand=not is_due)


def _listing(paths: list[str], project: Project) -> Listing | None:
    listed = (_READERS[posixpath.basename(path)](path, project) for path in paths)
    unlisted = (unlisted_packages(path, project) for path in paths)
    try:
        return next(filter(None, chain(listed, unlisted)), None)
    except FileError:
        return None  # it builds nothing as it is
