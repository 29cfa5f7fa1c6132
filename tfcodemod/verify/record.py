"""What one run of a program did, read from the probe's events."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

Event = dict[str, Any]


class Site(NamedTuple):
    """A line of the user's code, with its text."""

    path: str
    line: int
    function: str
    code: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"


class Value(NamedTuple):
    """An array: all of a small one, or a sample and figures of a large one."""

    label: str
    site: Site | None
    shape: tuple[int, ...]
    type: str
    sample: list[Any]
    figures: dict[str, float]


class Variable(NamedTuple):
    shape: list[int | None] | None
    dtype: str
    site: Site | None


class Step(NamedTuple):
    number: int
    call: str
    site: Site | None
    values: list[Value]


class Line(NamedTuple):
    """A printed line, and the number of steps that came before it."""

    step: int
    site: Site | None
    text: str


class Trace(NamedTuple):
    """The variables before a step, and the tensors that passed between lines during it."""

    step: int
    variables: list[Value]
    values: list[Value]


class Crash(NamedTuple):
    message: str
    frames: list[Site]


@dataclass
class Record:
    events: list[Event] = field(default_factory=list)
    python: str | None = None
    tensorflow: str | None = None
    variables: dict[str, Variable] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    finals: dict[str, Value] = field(default_factory=dict)
    initials: dict[str, Value] = field(default_factory=dict)
    traces: list[Trace] = field(default_factory=list)
    assigned: dict[int, list[Value]] = field(default_factory=dict)  # by the step they lead up to
    lost_writes: list[Site] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    crash: Crash | None = None
    fault: str | None = None
    stopped: bool = False
    timed_out: bool = False
    status: int = 0
    errors: str = ""

    @property
    def versions(self) -> str:
        tensorflow = f", TensorFlow {self.tensorflow}" if self.tensorflow else ""
        return f"Python {self.python or 'unknown'}{tensorflow}"


def read_record(events: Iterable[Event]) -> Record:
    """Raises KeyError, TypeError or ValueError where an event is not as the probe writes it."""
    record = Record(list(events))
    last_use: dict[str, int] = {}
    for event in record.events:
        site = _site(event.get("site"))
        match event["kind"]:
            case "start":
                record.python = str(event["python"])
            case "tensorflow":
                record.tensorflow = str(event["version"])
            case "variable":
                record.variables[event["name"]] = Variable(event["shape"], event["dtype"], site)
            case "step":
                values = _values(event["values"])
                record.steps.append(Step(int(event["number"]), event["call"], site, values))
            case "printed":
                record.lines.append(Line(int(event["step"]), site, str(event["text"])))
            case "final":
                # Sessions that share a graph close in any order: the one used last counts.
                value = _value(event["value"])
                if event["step"] >= last_use.get(value.label, 0):
                    record.finals[value.label], last_use[value.label] = value, event["step"]
            case "initial":
                record.initials.setdefault(event["value"]["label"], _value(event["value"]))
            case "trace":
                variables, values = _values(event["variables"]), _values(event["values"])
                record.traces.append(Trace(int(event["step"]), variables, values))
            case "assigned":
                record.assigned.setdefault(int(event["step"]), []).append(_value(event["value"]))
            case "lost write":
                record.lost_writes += filter(None, [site])
            case "note":
                record.notes.append(str(event["message"]))
            case "crash":
                frames = [Site(*frame) for frame, _repeats in groupby(event["frames"])]
                record.crash = record.crash or Crash(event["message"], frames)
            case "fault":
                record.fault = str(event["message"])
            case "stopped":
                record.stopped = True
            case "exit":
                record.status = 0 if record.stopped else int(event["status"])
                record.timed_out, record.errors = bool(event["timed_out"]), str(event["errors"])
            case kind:
                raise ValueError(f"unknown event {kind!r}")
    return record


def _site(parts: Any) -> Site | None:
    return Site(*parts) if parts else None


def _value(fields: Event) -> Value:
    kind = {"float": float, "integer": int, "text": str}[fields["type"]]
    return Value(
        str(fields["label"]),
        _site(fields["site"]),
        tuple(map(int, fields["shape"])),
        fields["type"],
        [kind(item) for item in fields["sample"]],
        {name: float(figure) for name, figure in dict(fields["figures"]).items()},
    )


def _values(items: list[Event]) -> list[Value]:
    return [_value(item) for item in items]
