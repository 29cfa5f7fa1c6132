"""Renames and signatures, as data."""

from pathlib import Path

TABLES = Path(__file__).parent
