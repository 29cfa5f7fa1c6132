#!/usr/bin/env python2.7
import sys

exec "x = 1"
exec "y = 2" in globals(), {}
big, bits = 10L, 0xFFL + 7L.real
pattern, path = ur"\d+", "C:\Users\new"
pairs = [x for x in 1, 2]
by_count = sorted(pairs, key=lambda (word, count): (-count, word))


def area((width, height), scale=1):
    """Of a box."""
    return width * height * scale


def again(error):
    raise type(error), error, sys.exc_info()[2]


def late():
    from os.path import *


try:
    pass
except IOError, (number, text):
    pass
