"""Measures how many planted faults `verify` finds."""
