"""Compares printed output: words and whole numbers exactly, real numbers within a tolerance."""

import itertools
import math
import re

REAL = r"-?\d+(?:\.\d*(?:e[-+]?\d+)?|e[-+]?\d+)"
TOKEN = re.compile(rf"{REAL}|\w+|\S")


def same_token(old, new, tolerance):
    if re.fullmatch(REAL, old) and re.fullmatch(REAL, new):
        return math.isclose(float(old), float(new), rel_tol=tolerance, abs_tol=tolerance / 10)
    return old == new


def differences(old_output, new_output, tolerance):
    """The pairs of lines that differ. Spacing is ignored, since NumPy's padding has changed."""
    lines = itertools.zip_longest(old_output.splitlines(), new_output.splitlines())
    return [(old, new) for old, new in lines if not same_line(old, new, tolerance)]


def same_line(old, new, tolerance):
    if old is None or new is None:
        return False
    tokens = itertools.zip_longest(TOKEN.findall(old), TOKEN.findall(new), fillvalue="")
    return all(same_token(*pair, tolerance) for pair in tokens)
