"""The old side, recorded once in a JSON file, so that CI needs only the new environment."""

import json
from dataclasses import dataclass
from pathlib import Path

from tfcodemod.errors import UserError
from tfcodemod.verify.record import Record, read_record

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
            # What the program logged is not compared, and does not belong in a committed file.
            "record": [e | {"errors": ""} if "errors" in e else e for e in self.record.events],
            "trace": [e for e in self.trace.events if e["kind"] not in ("step", "printed", "exit")],
        }
        return json.dumps(content, separators=(",", ":")) + "\n"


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
        if Path(content["folder"]).is_absolute() or ".." in Path(content["folder"]).parts:
            raise ValueError("its working folder lies outside the project")
        return Reference(
            [str(word) for word in content["command"]],
            str(content["folder"]),
            None if content["steps"] is None else int(content["steps"]),
            read_record(content["record"]),
            read_record(content["trace"]),
        )
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from error
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError) as error:
        raise UserError(
            f"{path} is not a reference that --save-reference wrote: {error}"
        ) from error
