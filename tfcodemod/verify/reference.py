"""The old side, recorded once in a JSON file, so that CI needs only the new environment."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from tfcodemod.errors import UserError
from tfcodemod.verify.record import Record, read_record
from tfcodemod.verify.sides import Code

FORMAT = "tfcodemod verify reference"
VERSION = 1
MAX_BYTES = 512 * 1024**2


@dataclass(frozen=True)
class Reference:
    command: list[str]
    folder: str
    steps: int | None
    record: Record
    trace: Record
    unmigrated: dict[str, str] = field(default_factory=dict)  # digests of the files to migrate

    def is_recording_of(self, code: Code) -> bool:
        """Whether `code` is still the old code, and has to be migrated to give the new side."""
        return bool(self.unmigrated) and digests(code, self.unmigrated) == self.unmigrated

    def first(self) -> Record:
        return self.record

    def again(self) -> Record:
        """A reference is saved only after a second run has repeated the first."""
        return self.record

    def traced(self, step: int | None) -> Record:
        return self.trace

    def dumps(self) -> str:
        content = {
            "format": FORMAT,
            "version": VERSION,
            "command": self.command,
            "folder": self.folder,
            "steps": self.steps,
            "unmigrated": self.unmigrated,
            # What the program logged is not compared, and does not belong in a committed file.
            "record": [e | {"errors": ""} if "errors" in e else e for e in self.record.events],
            "trace": [e for e in self.trace.events if e["kind"] not in ("step", "printed", "exit")],
        }
        return json.dumps(content, separators=(",", ":")) + "\n"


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
        if content["version"] != VERSION:
            raise UserError(
                f"{path} is a reference of version {content['version']}, and this tfcodemod reads "
                f"version {VERSION}. Record it again with --save-reference."
            )
        for named in map(Path, [content["folder"], *content["unmigrated"]]):
            if named.is_absolute() or ".." in named.parts:
                raise ValueError(f"{named} lies outside the project")
        return Reference(
            [str(word) for word in content["command"]],
            str(content["folder"]),
            None if content["steps"] is None else int(content["steps"]),
            read_record(content["record"]),
            read_record(content["trace"]),
            dict(content["unmigrated"]),
        )
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from error
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError) as error:
        raise UserError(
            f"{path} is not a reference that --save-reference wrote: {error}"
        ) from error
