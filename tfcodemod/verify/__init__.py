"""Runs a program before and after its migration, and compares what the two compute."""
