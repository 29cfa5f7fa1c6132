"""The old side, recorded once in a JSON file, so that CI needs only the new environment."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tfcodemod.errors import UserError
from tfcodemod.verify.comparison.matching import Turns
from tfcodemod.verify.record import Event, Record, read_record
from tfcodemod.verify.running.sides import Code

FORMAT = "tfcodemod verify reference"
VERSION = 2
# Version 1 has one run and its trace, without logged lines, files or marks on what varies.
_READABLE = (1, VERSION)
MAX_BYTES = 512 * 1024**2
_NOT_TRACES = ("step", "printed", "logged", "exit")


@dataclass(frozen=True)
class Recording:
    """The runs of the old side. It is saved only after a second run has repeated the first."""

    record: Record
    trace: Record
    nudges: Sequence[Record] = ()  # only if the program amplifies rounding
    alignment: "Recording | None" = None
    settlement: "Recording | None" = None

    def first(self) -> Record:
        return self.record

    def again(self) -> Record:
        return self.record

    def nudged(self, turn: int) -> Record | None:
        return self.nudges[turn - 1] if turn <= len(self.nudges) else None

    def traced(self, step: int | None) -> Record:
        return self.trace

    def aligned(self, turns: Turns) -> "Recording | None":
        return self.alignment

    def settled(self) -> "Recording | None":
        return self.settlement if self.record.races else self

    def fields(self) -> dict[str, Any]:
        return {
            "record": _events(self.record),
            "trace": [e for e in self.trace.events if e["kind"] not in _NOT_TRACES],
            "nudged": list(map(_events, self.nudges)),
            "aligned": self.alignment and self.alignment.fields(),
            "settled": self.settlement and self.settlement.fields(),
        }


@dataclass(frozen=True)
class Reference:
    command: list[str]
    folder: str
    steps: int | None
    runs: Recording
    unmigrated: dict[str, str] = field(default_factory=dict)  # digests of the files to migrate

    @property
    def limit(self) -> int | None:
        """Version 1 counted fewer kinds of step, so a run that it saw end must not be stopped."""
        record = self.runs.record
        return self.steps if record.stopped or record.has_all_output else None

    def is_recording_of(self, code: Code) -> bool:
        """Whether `code` is still the old code, and has to be migrated to give the new side."""
        return bool(self.unmigrated) and digests(code, self.unmigrated) == self.unmigrated

    def dumps(self) -> str:
        content = {
            "format": FORMAT,
            "version": VERSION,
            "command": self.command,
            "folder": self.folder,
            "steps": self.steps,
            "unmigrated": self.unmigrated,
            **self.runs.fields(),
        }
        return json.dumps(content, separators=(",", ":")) + "\n"


def _events(record: Record) -> list[Event]:
    """What libraries wrote to standard error does not belong in a committed file."""
    return [event | {"errors": ""} if "errors" in event else event for event in record.events]


def _recording(fields: dict[str, Any]) -> Recording:
    return Recording(
        read_record(fields["record"]),
        read_record(fields["trace"]),
        list(map(read_record, fields.get("nudged", ()))),
        *(
            _recording(fields[part]) if fields.get(part) else None
            for part in ("aligned", "settled")
        ),
    )


def digests(code: Code, paths: Iterable[str]) -> dict[str, str]:
    return {path: hashlib.sha256(code.bytes_of(path) or b"").hexdigest() for path in paths}


def load_reference(path: Path) -> Reference:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise UserError(
                f"{path} is over {MAX_BYTES // 1024**2} MiB, the limit for a reference."
            )
        content = json.loads(path.read_bytes())
        if content["format"] != FORMAT:
            raise ValueError("it has another format")
        if content["version"] not in _READABLE:
            raise UserError(
                f"{path} is a reference of version {content['version']}, and this tfcodemod reads "
                f"up to version {VERSION}. Record it again with --save-reference."
            )
        for named in map(Path, [content["folder"], *content["unmigrated"]]):
            if named.is_absolute() or ".." in named.parts:
                raise ValueError(f"{named} lies outside the project")
        return Reference(
            [str(word) for word in content["command"]],
            str(content["folder"]),
            None if content["steps"] is None else int(content["steps"]),
            _recording(content),
            dict(content["unmigrated"]),
        )
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from error
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError) as error:
        raise UserError(
            f"{path} is not a reference that --save-reference wrote: {error}"
        ) from error
