#!/usr/bin/env python3
import sys

exec("x = 1")
exec("y = 2", globals(), {})
big, bits = 10, 0xFF + 7 .real
pattern, path = r"\d+", "C:\\Users\new"
pairs = [x for x in (1, 2)]
by_count = sorted(pairs, key=lambda word_count: (-word_count[1], word_count[0]))


def area(width_height, scale=1):
    """Of a box."""
    width, height = width_height
    return width * height * scale


def again(error):
    raise error.with_traceback(sys.exc_info()[2])


def late():
    from os.path import *


try:
    pass
except IOError as (number, text):
    pass
