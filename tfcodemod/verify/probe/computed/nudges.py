"""Moves the weights by a rounding error before each step, to show how far rounding can lead."""

import importlib

from .. import log
from . import graphs, sessions, variables

MYPY = False
if MYPY:
    from ..hints import Any

# Of a weight, in the first nudged run: some ten times the rounding error of a sum of float32.
# Rounding grows mostly by tipping a unit over a kink, and this must do so sooner than the new code.
SIZE = 2.0**-17


def begin():
    # type: () -> None
    if log.SETTINGS["nudge"]:
        log.preparers.append(_nudge_all)


def _nudge_all():
    # type: () -> None
    for _, variable in variables.eager():
        if _is_weight(variable):
            variable.assign(_nudged(variable.numpy()))
    for run, graph in sessions.each_open():
        named = [each for each in graphs.notes_on(graph).variables if _is_weight(each[1])]
        for _, variable, array in variables.arrays(run, named):
            # As `Variable.load` does it, which adds no op to a graph that may be finalised.
            run(variable.initializer, {variable.initializer.inputs[1]: _nudged(array)})


def _is_weight(variable):
    # type: (Any) -> bool
    return bool(getattr(variable, "trainable", True) and variable.dtype.base_dtype.is_floating)


def _nudged(array):
    # type: (Any) -> Any
    numpy = importlib.import_module("numpy")
    turn = log.SETTINGS["nudge"]
    noise = numpy.random.RandomState([turn, log.steps]).uniform(-1, 1, numpy.shape(array))
    return (array * (1 + SIZE * 2 ** (turn - 1) * noise)).astype(array.dtype)
