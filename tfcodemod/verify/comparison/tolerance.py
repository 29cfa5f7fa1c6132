"""When two numbers, or two arrays, count as the same."""

import math
from typing import NamedTuple

from tfcodemod.verify.record import Value


class Tolerance(NamedTuple):
    rtol: float = 1e-3
    atol: float = 1e-6

    def allows(self, old: float, new: float, scale: float = 0.0, slack: float = 0.0) -> bool:
        """`scale` is the size of the array's typical element: a sum near zero has its error."""
        if not (math.isfinite(old) and math.isfinite(new)):
            return old == new or (math.isnan(old) and math.isnan(new))
        return abs(old - new) <= self.atol + slack + self.rtol * max(abs(old), scale)


class Gap(NamedTuple):
    """The part in which two things differ, and what each has there."""

    part: str
    old: str
    new: str


def gap_between(old: Value, new: Value, tolerance: Tolerance) -> Gap | None:
    if old.shape != new.shape:
        return Gap("shape", str(list(old.shape)), str(list(new.shape)))
    if old.type != new.type:
        return Gap("type", old.type, new.type)
    if math.isinf(old.slack.element):
        return None
    # The median, so that one huge element (a mask's -1e9) does not excuse all the others.
    sizes = sorted(abs(x) for x in old.sample if math.isfinite(x)) if old.type == "float" else []
    scale = sizes[len(sizes) // 2] if sizes else 0.0
    for index, (before, after) in enumerate(zip(old.sample, new.sample, strict=False)):
        is_close = old.type == "float" and (
            tolerance.allows(before, after, scale) or abs(before - after) <= old.slack.element
        )
        if before != after and not is_close:
            place = index * math.prod(old.shape) // len(old.sample)
            return Gap(_element(place, old.shape), _show(before), _show(after))
    scale = old.figures.get("root mean square", 0.0)
    for name, before in old.figures.items():
        after = new.figures.get(name, math.nan)
        exact = name == "checksum" or name.startswith("count")
        # Errors that are each within the tolerance can add up there to a few times as much.
        slack = 2 * tolerance.atol * (name == "weighted sum")
        rounding = old.slack.element if name in ("minimum", "maximum") else old.slack.figure
        is_close = tolerance.allows(before, after, scale, slack) or abs(before - after) <= rounding
        if before != after and (exact or not is_close):
            return Gap(name, _show(before), _show(after))
    return None


def _element(place: int, shape: tuple[int, ...]) -> str:
    index = []
    for size in reversed(shape):
        place, at = divmod(place, size)
        index.append(at)
    return f"element {index[::-1]}" if shape else ""


def _show(item: object) -> str:
    return f"{item:.7g}" if isinstance(item, float) else repr(item)
