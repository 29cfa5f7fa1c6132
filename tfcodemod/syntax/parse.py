"""Turns text into a `Tree`."""

import ast
import warnings

from tfcodemod.errors import FileError
from tfcodemod.syntax.lines import Lines
from tfcodemod.syntax.tree import Tree


def parse(text: str) -> Tree:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return Tree(text, ast.parse(text), Lines(text))
    except SyntaxError as error:
        raise FileError(error.msg, error.lineno or 1) from None
