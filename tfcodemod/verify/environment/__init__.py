"""Chooses and builds the interpreter of a side."""
