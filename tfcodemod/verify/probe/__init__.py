"""Runs inside the user's program and records what it computes.

This package is copied beside a `sitecustomize.py` and loaded by the interpreter under test, which
may be Python 2.7. So it keeps to the syntax that all versions share, has its types in comments,
and imports nothing of tfcodemod. It never imports TensorFlow or NumPy first: it waits for the
program to do so, because the program's own set-up must come before that import.
"""
