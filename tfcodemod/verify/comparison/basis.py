"""What a verdict rests on: the parts of two records that can be compared, and those that cannot."""

from dataclasses import replace
from typing import NamedTuple

from tfcodemod.verify.comparison.outcomes import by_outcome
from tfcodemod.verify.comparison.printed import is_number, words
from tfcodemod.verify.comparison.tolerance import Tolerance
from tfcodemod.verify.record import NAME_OF, File, Line, Record

MAX_NAMED = 6
_WEIGHTS = ("hdf5", "checkpoint")


class Basis(NamedTuple):
    old: Record
    new: Record
    paired: bool
    left_out: list[str]
    loosened: int = 0  # how many values and lines agree only with the slack for rounding

    @property
    def counts(self) -> dict[str, int]:
        old, new = self.old, self.new
        results = (sum(len(step.values) for step in side.steps) for side in (old, new))
        return {
            "results": min(results),
            "variables": len(old.variables.keys() & new.variables.keys()),
            "final values": len(old.finals.keys() & new.finals.keys()),
            "printed lines": self._count_lines(old.lines, new.lines),
            "logged lines": self._count_lines(old.logged, new.logged),
            "files": len(old.files.keys() & new.files.keys()),
        }

    @property
    def steps(self) -> int:
        return min(len(self.old.steps), len(self.new.steps)) if self.paired else len(self.old.steps)

    @property
    def inventory(self) -> str:
        counts = {name: count for name, count in self.counts.items() if count}
        listed = ", ".join(_counted(count, name) for name, count in counts.items()) or "nothing"
        if list(counts) == ["printed lines"] and not self.steps:
            return f"only {listed}, since no variable or result was recorded"
        if self.old.updates is not None:
            return f"{listed}, as far as update {self.old.updates:,}"
        return listed + (f" in {self.steps:,} steps" if self.steps > 1 else "")

    def __str__(self) -> str:
        text = f"Compared {self.inventory}{'' if self.paired else ', without pairing calls'}."
        if self.loosened:
            text += (
                f" {self.loosened:,} of them only as closely as rounding lets the old code repeat."
            )
        named = self.left_out[:MAX_NAMED]
        if more := len(self.left_out) - len(named):
            named.append(f"and {more:,} more, which --format json lists")
        return f"{text} Not compared: {'; '.join(named)}." if named else text

    def _count_lines(self, old: list[Line], new: list[Line]) -> int:
        """A line does not count if every number in it varies."""
        count = 0
        for before, after in zip(old, new, strict=False):
            varies = before.varies | after.varies
            count += not varies or len(varies) < sum(map(is_number, words(before.text, self.old)))
        return count


def basis_of(old: Record, new: Record, paired: bool, tolerance: Tolerance) -> Basis:
    if not paired:
        old, new = by_outcome(old, new, tolerance)
    left_out = old.left_out + new.left_out
    if not old.has_all_output:
        left_out += [f"{file.path} (not in the reference)" for file in new.files.values()]
        left_out += ["logged lines (not in the reference)"] * bool(new.logged)
        new = replace(new, files={}, logged=[])
    unread = {
        name: f"{file.path} ({why})"
        for name, file in (new.files | old.files).items()
        if (why := _why_not(old.files.get(name), new.files.get(name), paired))
    }
    old, new = (
        replace(side, files={name: each for name, each in side.files.items() if name not in unread})
        for side in (old, new)
    )
    left_out += [*_varying(old), *_varying(new), *unread.values()]
    return Basis(old, new, paired, list(dict.fromkeys(left_out)))


def _why_not(old: File | None, new: File | None, paired: bool) -> str | None:
    if not (old and new):
        path, form, *_ = next(filter(None, (old, new)))
        # Outside the project, one run may find a download that the other had to make.
        is_outside = path.startswith(("/", "<scratch>"))
        is_excused = is_outside or form == "library" or (form in _WEIGHTS and not paired)
        return "one side only" if is_excused else None
    if old.lines is not None and new.lines is not None:
        return None
    if old.values is not None and new.values is not None:
        labels = [[value.label for value in values] for values in (old.values, new.values)]
        is_laid_out_anew = not paired and old.form in _WEIGHTS and labels[0] != labels[1]
        return "another layout" if is_laid_out_anew else None
    # A checkpoint's digest is only that of its index.
    is_same = old.digest == new.digest and old.form != "checkpoint"
    return None if is_same else "its bytes differ, and its values are not read"


def _varying(record: Record) -> list[str]:
    found: dict[str, int] = {}
    for name, lines in record.texts.items():
        for line in filter(lambda line: line.varies, lines):
            where = f"from {line.site}" if line.site else f"in {_title(name, record)}"
            found[where] = found.get(where, 0) + len(line.varies)
    return [
        f"{_counted(n, 'numbers')} {where} (not the same in two runs)" for where, n in found.items()
    ]


def _title(text: str, record: Record) -> str:
    if text.startswith(NAME_OF):
        return "the names of files"
    return record.files[text].path if text in record.files else text


def _counted(count: int, things: str) -> str:
    return f"{count:,} {things.removesuffix('s' * (count == 1))}"
