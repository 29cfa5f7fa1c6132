"""A result as text, JSON or Markdown."""

import json
import shlex
from collections.abc import Iterator
from typing import Any, NamedTuple

from tfcodemod.report import markup
from tfcodemod.verify.comparison.basis import Basis
from tfcodemod.verify.comparison.differences import Difference
from tfcodemod.verify.comparison.locate import Origin
from tfcodemod.verify.record import Record, Site
from tfcodemod.verify.result import Result, Verdict, compared

JSON_VERSION = 1


class Section(NamedTuple):
    """A heading over pairs of a short label and the user's own text."""

    heading: str
    rows: list[tuple[str, str]]


def sections(result: Result) -> Iterator[Section]:
    """What every format but JSON shows under the verdict."""
    differs = result.verdict is Verdict.DIFFER
    if result.difference:
        names = ("old", "new") if differs else ("first run", "second run")
        yield _parting("First difference", result.difference, names)
    if result.origin:
        yield _parting("Where it starts", result.origin, ("old", "new"))
    if result.frames:
        yield Section("Your frames, innermost last", [(str(s), s.code) for s in result.frames])
    if result.fixes:
        rows = [(f"{f.path}:{f.line}", f"{f.rule} ({f.grade}): {f.message}") for f in result.fixes]
        yield Section("Findings of the migration near it, by their old lines", rows)
    if result.notes:
        yield Section("Notes", [("", note) for note in result.notes])


def _parting(title: str, parting: Difference | Origin, names: tuple[str, str]) -> Section:
    part = f", {parting.gap.part}" if parting.gap.part else ""
    rows = [(names[0], parting.gap.old), (names[1], parting.gap.new)]
    for name, site in zip(names, (parting.old_site, parting.site), strict=True):
        if site:
            rows.append((f"{name} line", f"{site}  {site.code}"))
    return Section(f"{title}: {parting.subject}{part}", rows)


def headline(result: Result) -> str:
    where = f" at {result.site}" if result.verdict is Verdict.DIFFER and result.site else ""
    return result.verdict.value.capitalize() + where


def environments(result: Result) -> str:
    new = f" New: {result.new.versions}." if result.new else ""
    return f"Old: {result.old.versions}.{new}"


def _details(result: Result) -> list[str]:
    lines = []
    for heading, rows in sections(result):
        width = max(len(label) for label, _ in rows)
        lines += ["", heading]
        for label, text in rows:
            lines.append(f"  {label:{width}}  " + text.replace("\n", "\n" + " " * (width + 4)))
    return lines


def as_text(result: Result) -> str:
    lines = [f"{headline(result)}. {result.reason}", environments(result), *_details(result)]
    return markup.visible("\n".join(lines)) + "\n"


def as_markdown(result: Result) -> str:
    """For a pull request, without a heading."""
    first, _, rest = result.reason.partition("\n")
    command = markup.code(shlex.join(result.command))
    lines = [
        f"**{markup.prose(headline(result))}** on {command}. {markup.prose(first)}",
        markup.prose(environments(result)),
    ]
    if details := "\n".join([rest, *_details(result)]).strip():
        lines.append(markup.code_block(details))
    return "\n\n".join(lines) + "\n"


def as_json(result: Result) -> str:
    content = {
        "version": JSON_VERSION,
        "verdict": result.verdict.value,
        "reason": result.reason,
        "command": result.command,
        "site": _site(result.site),
        "difference": _parting_fields(result.difference),
        "origin": _parting_fields(result.origin),
        "frames": [_site(site) for site in result.frames],
        "fixes": [fix._asdict() for fix in result.fixes],
        "notes": result.notes,
        "basis": _basis(result.basis) if result.basis else None,
        "old": _side(result.old),
        "new": _side(result.new) if result.new else None,
    }
    return json.dumps(content, indent=2) + "\n"


def _basis(basis: Basis) -> dict[str, Any]:
    counts = {name.replace(" ", "_"): count for name, count in basis.counts.items()}
    gaps = {"within_rounding": basis.loosened, "not_compared": basis.left_out}
    return {"paired": basis.paired, "steps": basis.steps, **counts, **gaps}


def _site(site: Site | None) -> dict[str, Any] | None:
    return site._asdict() if site else None


def _parting_fields(parting: Difference | Origin | None) -> dict[str, Any] | None:
    if parting is None:
        return None
    fields = {"subject": parting.subject, **parting.gap._asdict()}
    sites = {"site": _site(parting.site), "old_site": _site(parting.old_site)}
    when = {"kind": parting.kind, "step": parting.step} if isinstance(parting, Difference) else {}
    return {**when, **fields, **sites}


def _side(record: Record) -> dict[str, Any]:
    return {
        "python": record.python,
        "tensorflow": record.tensorflow,
        "status": record.status,
        "timed_out": record.timed_out,
        "steps": len(record.steps),
        **{name.replace(" ", "_"): count for name, count in compared(record).items()},
    }
