"""Finds where two records part."""
