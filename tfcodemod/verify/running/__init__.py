"""Runs one side in a copy of the project, and collects what it leaves."""
