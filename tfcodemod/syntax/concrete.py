"""Parses Python 2.7 and 3.14 into a lossless fissix tree.

Import this before Bowler or `fissix.pygram`: see `grammar.py`.
"""

from typing import Any, TypeAlias

from fissix.pgen2.token import NAME
from fissix.pytree import Leaf, Node

from tfcodemod.syntax.grammar import LEAF_TYPES, first_state, grammar
from tfcodemod.syntax.lines import error_at
from tfcodemod.syntax.lookahead import tokenize
from tfcodemod.syntax.tokens import Token

# A fissix Node or Leaf. fissix has no type information.
Concrete: TypeAlias = Any


def parse_concrete(text: str) -> Concrete:
    """The tree whose `str` is `text`. Each leaf also has the `offset` of its value."""
    return build_tree(text, tokenize(text).tokens)


def build_tree(text: str, tokens: list[Token]) -> Concrete:
    # One entry for each open rule: its state, and where its children start in `built`.
    states, bases = [first_state()], [0]
    built: list[Concrete] = []
    for token, leaf in zip(tokens, _leaves(text, tokens), strict=True):
        while (move := states[-1].moves.get(token.label)) is None:
            state, base = states.pop(), bases.pop()
            if not state.can_end:
                raise error_at(text, min(token.start, len(text) - 1), "invalid syntax")
            if len(built) - base > 1:
                built[base:] = [Node(state.symbol, built[base:])]
        states[-1:] = move
        bases += [len(built)] * (len(move) - 1)
        built.append(leaf)
    root = Node(states[0].symbol, built)
    root.used_names = {text[token.start : token.end] for token in tokens if token.label == "NAME"}
    return root


def _leaves(text: str, tokens: list[Token]) -> list[Concrete]:
    leaves = []
    line, line_start, previous_start, previous_end = 1, 0, 0, 0
    for token in tokens:
        if breaks := text.count("\n", previous_start, token.start):
            line += breaks
            line_start = text.rindex("\n", previous_start, token.start) + 1
        context = text[previous_end : token.start], (line, token.start - line_start)
        leaf = Leaf(LEAF_TYPES.get(token.label, NAME), text[token.start : token.end], context)
        leaf.offset = token.start
        leaves.append(leaf)
        previous_start, previous_end = token.start, token.end
    return leaves


def symbol_of(node: Concrete) -> str:
    """The name of a node's rule. Empty for a leaf."""
    return str(grammar().number2symbol.get(node.type, ""))


def word_of(node: Concrete) -> str:
    """The text of a leaf. Empty for any other node."""
    return "" if node.children else str(node.value)


def start_of(node: Concrete) -> int:
    while node.children:
        node = node.children[0]
    return int(node.offset)


def end_of(node: Concrete) -> int:
    while node.children:
        node = node.children[-1]
    return int(node.offset + len(node.value))
