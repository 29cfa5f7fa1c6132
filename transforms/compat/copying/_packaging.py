"""Adds the support package to what a project's wheel holds."""

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping
from itertools import chain

from tfcodemod.api import Finding, Fix, Project
from tfcodemod.errors import FileError

from ._packaging_pyproject import pyproject_listing
from ._packaging_setuptools import Listing, setup_cfg_listing, setup_py_listing, unlisted_packages

# The first that says which packages there are decides; pyproject.toml can also do so by silence.
_READERS = {
    "setup.py": setup_py_listing,
    "setup.cfg": setup_cfg_listing,
    "pyproject.toml": pyproject_listing,
}
_LISTED = r"(?m)^(?![ \t]*(from|import) [^;\n]*$)[^#\n]*\b{}\b"


def listings_by_source_root(project: Project) -> dict[str, Listing]:
    """Where the project's builds list their packages, by the folder that those lie in."""
    files, listings = set(project.files), {}
    for folder in sorted(
        {posixpath.dirname(p) for p in files if posixpath.basename(p) in _READERS}
    ):
        paths = [path for name in _READERS if (path := posixpath.join(folder, name)) in files]
        if listing := _listing(paths, project):
            source_root = posixpath.normpath(posixpath.join(folder, listing.source_root))
            listings[source_root.removesuffix(".")] = listing
    return listings


def packaging_findings(
    project: Project, listings: Mapping[str, Listing], copies: Collection[str], is_due: bool
) -> Iterator[Finding]:
    """`copies` are the paths of the package. Unless `is_due`, a fix waits until one is made."""
    for source_root, listing in listings.items():
        name = project.facts.layout.support_name(listing.path)
        document = project.document(listing.path)
        is_listed = re.search(_LISTED.format(name), document.text)
        if is_listed or listing.path not in project.targets:
            continue
        if posixpath.join(source_root, name) not in copies:
            continue
        message = f"the project's modules import `{name}`, so it has to be packaged too"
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
