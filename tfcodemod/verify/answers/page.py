"""A result as one HTML page, with both loss curves."""

import math
import re
import shlex
from collections import defaultdict
from typing import NamedTuple

import jinja2

from tfcodemod.report.markup import visible
from tfcodemod.verify.answers import formats
from tfcodemod.verify.record import Record
from tfcodemod.verify.result import Result

WIDTH, HEIGHT = 640, 220
MAX_CHARTS = 3
MAX_POINTS = 1000
_LOSS = re.compile(r"loss|cost|entropy|error|nll", re.IGNORECASE)

Curve = list[tuple[int, float]]


class Chart(NamedTuple):
    """Curves are SVG points. Ticks are pairs of a position and its label."""

    title: str
    old: str
    new: str
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    parting: float | None


def as_html(result: Result) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("tfcodemod.verify.answers", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: visible(value) if isinstance(value, str) else value,
    )
    return environment.get_template("page.html").render(
        result=result,
        headline=formats.headline(result),
        command=shlex.join(result.command),
        environments=formats.environments(result),
        sections=list(formats.sections(result)),
        charts=_charts(result),
        width=WIDTH,
        height=HEIGHT,
    )


def _charts(result: Result) -> list[Chart]:
    """A loss is told by its name or its line. Failing that, it is the first number fetched."""
    old, new = _curves(result.old), _curves(result.new or Record())
    pairs = [(title, curve, new.get(key, ("", []))[1]) for key, (title, curve) in old.items()]
    pairs = [pair for pair in pairs if len(pair[1]) > 1]
    losses = [pair for pair in pairs if _LOSS.search(pair[0])] or pairs[:1]
    step = result.difference.step if result.difference else None
    return [_chart(*pair, step) for pair in losses[:MAX_CHARTS]]


def _curves(record: Record) -> dict[tuple[int, int], tuple[str, Curve]]:
    """Each single number that a line fetches, keyed by order, since names and lines move."""
    curves: dict[tuple[int, int], tuple[str, Curve]] = {}
    lines: dict[object, int] = defaultdict(lambda: len(lines))
    for step in record.steps:
        for place, value in enumerate(step.values):
            if value.type == "float" and value.shape == ():
                made = f" ({value.site.code})" if value.site else ""
                title = f"{value.label}{made}, from {step.site or step.call}"
                _, curve = curves.setdefault((lines[step.site, step.call], place), (title, []))
                if math.isfinite(value.sample[0]):
                    curve.append((step.number, value.sample[0]))
    return curves


def _chart(title: str, old: Curve, new: Curve, step: int | None) -> Chart:
    steps, values = zip(*old, *new, strict=True)
    first, last, low, high = min(steps), max(steps), min(values), max(values)

    def x(number: float) -> float:
        return round(float((number - first) / (last - first or 1) * WIDTH), 1)

    def y(value: float) -> float:
        return round(float(HEIGHT - (value - low) / (high - low or 1) * HEIGHT), 1)

    def points(curve: Curve) -> str:
        return " ".join(f"{x(n)},{y(v)}" for n, v in curve[:: len(curve) // MAX_POINTS + 1])

    quarters = [part / 4 for part in range(5)]
    x_ticks = sorted({round(first + (last - first) * part) for part in quarters})
    y_ticks = sorted({low + (high - low) * part for part in quarters})
    return Chart(
        title,
        points(old),
        points(new),
        [(x(number), str(number)) for number in x_ticks],
        [(y(value), f"{value:.4g}") for value in y_ticks],
        x(step) if step is not None and first <= step <= last else None,
    )
