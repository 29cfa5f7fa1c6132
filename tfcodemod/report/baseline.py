"""A file of the findings that a project already has, so that only new ones fail its checks."""

import json
import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from tfcodemod.errors import UserError
from tfcodemod.report.fingerprint import line_digest
from tfcodemod.rule.finding import Finding
from tfcodemod.source.root import real_path
from tfcodemod.source.text import Source
from tfcodemod.source.write import write_atomically

VERSION = 1
_LONGEST_CODE = 100


class Entry(NamedTuple):
    path: str
    rule: str
    code: str  # What the finding marks: its first line, without spaces.
    context: str  # A digest of the whole line.

    @property
    def anywhere(self) -> "Entry":
        return self._replace(context="")


def entries_of(
    findings: Iterable[Finding], source: Callable[[str], Source], prefix: str
) -> dict[Finding, Entry]:
    """A finding that only serves others has no entry: it comes and goes with them."""
    source = lru_cache(maxsize=1)(source)

    def entry(finding: Finding) -> Entry:
        text = source(finding.path).text
        marked = text[finding.start : min(finding.end, finding.start + _LONGEST_CODE)]
        code = "".join(marked.partition("\n")[0].split())
        return Entry(prefix + finding.path, finding.rule, code, line_digest(finding))

    return {finding: entry(finding) for finding in findings if not finding.on_demand}


def new_findings(found: Mapping[Finding, Entry], known: Sequence[Entry]) -> list[Finding]:
    """Each entry excuses one finding: on an equal line if there is one, or else on any."""
    unused = Counter(known)
    on_other_lines = [finding for finding, entry in found.items() if not _take(unused, entry)]
    unused = Counter(entry.anywhere for entry in unused.elements())
    return [finding for finding in on_other_lines if not _take(unused, found[finding].anywhere)]


def _take(unused: Counter[Entry], entry: Entry) -> bool:
    if not unused[entry]:
        return False
    unused[entry] -= 1
    return True


def load(file: Path) -> list[Entry]:
    try:
        content = json.loads(file.read_bytes())
        version, findings = content["version"], content["findings"]
        if version != VERSION:
            raise UserError(f"{file} has version {version!r}; this tfcodemod reads {VERSION}.")
        entries = [Entry(*(item[field] for field in Entry._fields)) for item in findings]
        if not all(isinstance(field, str) for entry in entries for field in entry):
            raise TypeError(entries)
    except FileNotFoundError:
        raise UserError(f"{file} does not exist. Make it with --write-baseline.") from None
    except OSError as error:
        raise UserError(f"Cannot read {file}: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        raise UserError(f"{file} is not a baseline: bad JSON: {error}.") from None
    except (KeyError, TypeError):
        fields = ", ".join(Entry._fields)
        shape = f"`version`, and `findings` that each have {fields}"
        raise UserError(f"{file} is not a baseline, which has {shape}.") from None
    return entries


def load_to_replace(file: Path) -> list[Entry]:
    """Raises UserError for a file that is no baseline, which must not be overwritten."""
    return load(file) if os.path.exists(file) and os.path.getsize(file) else []


def save(file: Path, entries: Iterable[Entry]) -> None:
    """Sorted, and an entry a line, so that its diffs are short and merge well."""
    lines = ",".join(f"\n    {json.dumps(entry._asdict())}" for entry in sorted(entries))
    text = f'{{\n  "version": {VERSION},\n  "findings": [{lines}\n  ]\n}}\n'
    try:
        write_atomically(real_path(file), text.encode())
    except OSError as error:
        raise UserError(f"Cannot write {file}: {error.strerror}.") from None
