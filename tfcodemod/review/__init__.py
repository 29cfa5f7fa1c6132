"""Asks about each fix, and writes those that were accepted."""
