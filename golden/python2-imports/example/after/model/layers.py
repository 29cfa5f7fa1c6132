"""A module of the project."""
