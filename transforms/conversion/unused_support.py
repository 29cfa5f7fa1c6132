import posixpath
import re
from collections.abc import Collection, Iterator

from tfcodemod.api import Edit, Finding, Fix, Project, rule
from tfcodemod.source.support_files import stamp_of, support_name_in

from ..compat.copying._copies import with_imported_helpers
from ..compat.copying._packaging import listings_by_source_root
from ..compat.copying.support_files import imported_already

_IMPORT = re.compile(r"^ *from \.(\w*) import (?:\(([^)]*)\)|(.*))", re.MULTILINE)


@rule("unused-support", project=True)
def remove_unused_support(project: Project) -> Iterator[Finding]:
    """After a conversion, the unedited files of `tf_legacy` that nothing imports go."""
    if not project.converting:
        return
    used: dict[str, set[str]] = {}
    for path, name in imported_already(project):
        used.setdefault(path, set()).add(name)
    copies: dict[str, list[str]] = {}
    for path in project.facts.layout.ours:
        name = support_name_in(path)
        copies.setdefault(path[: path.rindex(name) + len(name)], []).append(path)
    for copy, files in copies.items():
        folder = posixpath.join(posixpath.dirname(copy), "")
        near = [path for path in project.facts.outlines if path.startswith(folder)]
        seeing = {*near, *project.facts.programs.imported_by("", near)}
        names = with_imported_helpers({name for path in seeing for name in used.get(path, ())})
        wanted = {name.partition(".")[0] for name in names}
        if fix := _removal(project, copy, files, wanted):
            entry = min(project.converting)
            yield project.document(entry).safe((0, 0), f"removes what is unused of `{copy}`", fix)


def _removal(project: Project, copy: str, files: list[str], wanted: set[str]) -> Fix | None:
    by_name = {posixpath.basename(path).removesuffix(".py"): path for path in files}
    kept = [
        *wanted,
        *(n for n, p in by_name.items() if stamp_of(p, project.source(p).data).is_edited),
    ]
    for name in kept:
        text = project.source(by_name[name]).text if name in by_name else ""
        for module, *members in _IMPORT.findall(text):
            kept += {*([module] if module else re.findall(r"\w+", " ".join(members)))} - {*kept}
    unlisting = None if kept else _unlisting(project, copy)
    if unlisting is None:
        kept += ["__init__", posixpath.basename(copy)]  # the latter leads to another copy
    removed = tuple(path for name, path in by_name.items() if name not in kept)
    return Fix(edits=(*(unlisting or ()),), removed=removed) if removed else None


def _unlisting(project: Project, copy: str) -> Collection[Edit] | None:
    """Takes the package out of what a build holds. None where that cannot be done."""
    folder, name = posixpath.split(copy)
    listing = listings_by_source_root(project).get(folder)
    if not listing:
        return ()
    document = project.document(listing.path)
    item = rf"""(?:\{{ *include *= *)?["']{name}["'](?: *\}})?"""
    listed = re.compile(
        rf"^[ \t]*(?:{item},?|{name})\n|,\s*{item}|{item},\s*|, *{name}$", re.MULTILINE
    )
    edits = [document.replace(found.span(), "") for found in listed.finditer(document.text)]
    is_whole = len(edits) == len(re.findall(rf"\b{name}\b", document.text))
    return edits if is_whole and (not edits or listing.path in project.targets) else None
