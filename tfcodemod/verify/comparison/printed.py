"""Reads what a program printed, and compares it without today's date, addresses and versions."""

import json
import math
import re
import time
from collections.abc import Iterator, Mapping
from decimal import Decimal
from pathlib import Path

from tfcodemod.verify.comparison.keras_objects import plain
from tfcodemod.verify.comparison.tolerance import Tolerance
from tfcodemod.verify.record import Event, Line, Record

MAX_LINES = 50_000
MAX_LINE_LENGTH = 4000

_MARK = re.compile("\x1e(\\[\\d+, .*?\\])\x1f")
# What a session with `log_device_placement` writes.
_PLACEMENT = re.compile(r"Device mapping:|(\S+: \(\w+\): )?/job:localhost/replica:\d+/task:\d+/")
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
_TOKEN = re.compile(rf"{_NUMBER}|[^\W\d]+|\S", re.IGNORECASE)
_DAY = r"(?P<day>20\d\d[-/_]?[01]\d[-/_]?[0-3]\d)"
_DAY_SECONDS = 24 * 60 * 60
_START = r"(?<![\d.])"
_NOISE = re.compile(
    "|".join(
        [
            r"\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? \w{3} +\d+ [\d:]{8} \d{4}",
            rf"{_START}{_DAY}(?:[-T_ ]\d\d[-:_]?\d\d(?:[-:_]?\d\d(?:[.,]\d+)?)?)?(?![\d.])",
            rf"{_START}\d+:\d\d:\d\d(?:[.,]\d+)?",
            r"(?<=[/_-])(?P<seconds>(?:1[5-9]|2\d)\d{8})(?!\d)",
            r"\b0x[0-9a-f]{6,}",
            r"(?<=<scratch>/tmp/)[\w.-]+",
            r"\x1b\[[\d;]*m",
        ]
    ),
    re.IGNORECASE,
)
# Spellings that changed with Python 3, NumPy 2 and Keras 3, for the same value.
_NUMPY_SCALAR = re.compile(r"\bnp\.(?:float|u?int|str_)\d*\(([^()]*)\)|\bnp\.(True|False)_")
_PYTHON2_MARKS = re.compile(r"(?<!\w)u(?=['\"])|(?<=\d)L\b")
_DTYPE = re.compile(r"<dtype: '(\w+)'>")
_VERSION = re.compile(r"(?:[\w.]*keras[\w.]* )?\b\d+\.\d+\.\d+[\w+-]*")
_PRINTS_PYTHON = re.compile(r"""print\((["'][^"']*["'] *[,+] *)?sys\.version(_info)?\)""")
# Before Python 3.9, argparse printed its options in sorted order.
_NAMESPACE, _OPTION = re.compile(r"(?<=\bNamespace\().*(?=\))"), re.compile(r", (?=\w+=)")


def printed_events(output: Path, scratch: Path) -> Iterator[Event]:
    """An event for each line of the captured output, which the probe has marked."""
    step, site, count = 0, None, 0
    with output.open(encoding="utf-8", errors="replace") as stream:
        while line := stream.readline(MAX_LINE_LENGTH):
            if mark := _MARK.search(line):
                step, site = json.loads(mark[1])
            text = _MARK.sub("", line).replace(str(scratch), "<scratch>").rstrip()
            if not text or _PLACEMENT.match(text):
                continue
            count += 1
            if count > MAX_LINES:
                message = f"Only the first {MAX_LINES:,} printed lines were compared."
                yield {"kind": "note", "message": message}
                return
            yield {"kind": "printed", "step": step, "site": site, "text": text}


def words(text: str, record: Record) -> list[str]:
    """The words and numbers of a line that ought to be the same on both sides."""
    for version in filter(None, (record.tensorflow, record.python)):
        text = text.replace(version, "version")
    text = _PYTHON2_MARKS.sub("", _NUMPY_SCALAR.sub(r"\1\2", _DTYPE.sub(r"\1", plain(text))))
    text = _NAMESPACE.sub(lambda it: ", ".join(sorted(_OPTION.split(it[0]))), text)
    return _TOKEN.findall(_NOISE.sub(lambda it: it[0] if _is_data(it, record) else " ", text))


def _is_data(found: re.Match[str], record: Record) -> bool:
    """A date or a timestamp is the clock's only if it lies near the run."""
    if record.ended_at is None or not (found["day"] or found["seconds"]):
        return False
    if found["seconds"]:
        return abs(int(found["seconds"]) - record.ended_at) > 7 * _DAY_SECONDS
    near = (time.gmtime(record.ended_at + days * _DAY_SECONDS) for days in range(-7, 3))
    return re.sub(r"\D", "", found["day"]) not in {time.strftime("%Y%m%d", day) for day in near}


def same_line(before: Line, after: Line, old: Record, new: Record, tolerance: Tolerance) -> bool:
    slack = {**before.slack, **dict.fromkeys(before.varies | after.varies, math.inf)}
    texts = [line.text for line in (before, after)]
    code = before.site.code if before.site else ""
    if _PRINTS_PYTHON.fullmatch(code):
        return True
    if "__version__" in code:
        texts = [_VERSION.sub("version", text) for text in texts]
    return before.text == after.text or same_words(
        words(texts[0], old), words(texts[1], new), tolerance, slack
    )


def same_words(
    old: list[str], new: list[str], tolerance: Tolerance, slack: Mapping[int, float] = {}
) -> bool:
    """`slack` is how much further apart the numbers at some places may be."""
    return len(old) == len(new) and all(
        before == after or _same_number(before, after, tolerance, slack.get(at, 0.0))
        for at, (before, after) in enumerate(zip(old, new, strict=True))
    )


def is_number(word: str) -> bool:
    return re.fullmatch(_NUMBER, word, re.IGNORECASE) is not None


def _same_number(old: str, new: str, tolerance: Tolerance, slack: float) -> bool:
    if not (is_number(old) and is_number(new)):
        return False
    if old.lstrip("+-").isdigit() and new.lstrip("+-").isdigit():
        return abs(Decimal(old) - Decimal(new)) <= slack
    before, after, digit = float(old), float(new), min(map(_rounding, (old, new)))
    return tolerance.allows(before, after, slack=digit) or abs(before - after) <= slack + digit


def _rounding(number: str) -> float:
    """Two close values can round apart by one in the last digit. In few digits, that is a fault."""
    mantissa, _, exponent = number.lower().partition("e")
    if len(re.sub(r"\D", "", mantissa).lstrip("0")) < 3 or "." not in mantissa:
        return 0.0
    last_digit = re.sub(r"\d", "0", mantissa)[:-1] + "1"
    return abs(float(f"{last_digit}001e{exponent or 0}")) if mantissa[-1] != "." else 0.0
