"""Since when files have been as they are now, by git's history."""

import hashlib
from collections.abc import Mapping, Sequence
from datetime import date, datetime, timezone
from pathlib import Path

from tfcodemod.source.git import git_output
from tfcodemod.source.root import repository_of

_GIT_CAME_OUT = date(2005, 4, 7)  # An earlier date is a build system's, or a broken clock's.


def unchanged_before(
    root: Path, files: Mapping[str, bytes], days: Sequence[date]
) -> dict[str, date]:
    """For each file, the first of `days` before which a commit held these very bytes, if any."""
    if repository_of(root) is None:
        return {}
    log = git_output(root, "log", "--first-parent", "--no-show-signature", "--format=%ct %H")
    commits = [
        (datetime.fromtimestamp(int(time), timezone.utc).date(), commit)
        for time, commit in map(str.split, log.decode().splitlines())
    ]
    found: dict[str, date] = {}
    names: dict[str, set[bytes]] = {}
    seen = set()
    for day in sorted(days):
        commit = next((commit for made, commit in commits if _GIT_CAME_OUT < made < day), None)
        if commit and commit not in seen and len(found) < len(files):
            seen.add(commit)
            names = names or {path: _names(data, len(commit)) for path, data in files.items()}
            listing = git_output(root, "ls-tree", "-r", "-z", commit).split(b"\0")
            blobs = {entry.partition(b"\t")[0].rpartition(b" ")[2] for entry in listing}
            found = {path: day for path in files if not blobs.isdisjoint(names[path])} | found
    return found


def _names(data: bytes, digits: int) -> set[bytes]:
    """What git may call this content: a checkout can have changed its line ends."""
    digest = hashlib.sha1 if digits == 40 else hashlib.sha256
    forms = {data, data.replace(b"\r\n", b"\n")}
    return {digest(b"blob %d\0%s" % (len(form), form)).hexdigest().encode() for form in forms}
