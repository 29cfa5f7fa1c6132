"""Makes Python 2 draw whole numbers as Python 3 does. Their floats are the same already."""

from __future__ import absolute_import

import math
import random

MYPY = False
if MYPY:
    from ..hints import Any


def install():
    # type: () -> None
    vars(random).update(
        randrange=_randrange,
        randint=lambda a, b: _randrange(a, b + 1),
        choice=lambda seq: seq[_below(len(seq))],
        shuffle=_shuffle,
        sample=_sample,
    )


def _below(limit):
    # type: (int) -> int
    if limit <= 0:
        raise ValueError("nothing to draw from")
    drawn = limit
    while drawn >= limit:
        drawn = int(random.getrandbits(limit.bit_length()))
    return drawn


def _randrange(start, stop=None, step=1):
    # type: (int, int | None, int) -> int
    if stop is None:
        start, stop = 0, start
    return int(start) + step * _below(int(-((start - stop) // step)))


def _shuffle(x, random=None):
    # type: (Any, Any) -> None
    for last in range(len(x) - 1, 0, -1):
        other = int(random() * (last + 1)) if random else _below(last + 1)
        x[last], x[other] = x[other], x[last]


def _sample(population, k):
    # type: (Any, int) -> list[Any]
    pool = list(population)
    chosen = []
    # Python 3 changes method where a set of the chosen would be smaller than a list of the rest.
    if len(pool) <= 21 + (4 ** math.ceil(math.log(k * 3, 4)) if k > 5 else 0) or k > len(pool):
        for _ in range(k):
            index = _below(len(pool))
            chosen.append(pool[index])
            pool[index] = pool[-1]
            pool.pop()
        return chosen
    taken = set()  # type: set[int]
    while len(chosen) < k:
        index = _below(len(pool))
        if index not in taken:
            taken.add(index)
            chosen.append(pool[index])
    return chosen
