"""fissix's grammar with our additions, as a table of moves."""

import io
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from fissix.pgen2 import driver, pgen, token
from fissix.pgen2.grammar import opmap

# fissix keeps its tables in a pickle in the user's cache folder, and crashes where it cannot
# write there. Building them takes a few hundredths of a second.
driver.load_grammar = pgen.generate_grammar

_NAMED_TOKENS = ("NAME", "NUMBER", "STRING", "NEWLINE", "INDENT", "DEDENT", "ENDMARKER")
_STOCK_TYPES: dict[str, int] = {
    **opmap,
    **{name: getattr(token, name) for name in _NAMED_TOKENS},
    "async": token.ASYNC,
    "await": token.AWAIT,
}
# The pieces of an f-string are not STRING, so that no pattern takes one for a whole literal.
LEAF_TYPES: dict[str, int] = {
    **_STOCK_TYPES,
    **dict.fromkeys(("f-start", "f-text", "f-conversion", "f-end"), token.OP),
    "with-(": token.LPAR,
    "any-@": token.AT,
}


@dataclass(slots=True, eq=False)
class State:
    """A place inside one rule.

    A move says, for a token's label, the state that this rule goes on in, followed by the states
    of the rules that the token opens.
    """

    symbol: int
    can_end: bool = False
    moves: "dict[str, tuple[State, ...]]" = field(default_factory=dict)


@cache
def grammar() -> Any:
    stock = (files("fissix") / "Grammar.txt").read_text("utf-8")
    ours = (files("tfcodemod.syntax") / "grammar.txt").read_text("utf-8")
    return pgen.ParserGenerator("grammar.txt", io.StringIO(stock + ours)).make_grammar()


@cache
def first_state() -> State:
    tables = grammar()
    states = {symbol: [State(symbol) for _ in arcs] for symbol, (arcs, _) in tables.dfas.items()}

    @cache
    def filled(symbol: int, number: int) -> State:
        state = states[symbol][number]
        for label_number, target in tables.dfas[symbol][0][number]:
            kind, word = tables.labels[label_number]
            after = states[symbol][target]
            if label_number == 0:
                state.can_end = True
            elif kind >= token.NT_OFFSET:
                opened = filled(kind, 0).moves
                state.moves.update({label: (after, *move) for label, move in opened.items()})
            else:
                labels = [word] if word else [k for k, v in _STOCK_TYPES.items() if v == kind]
                state.moves.update(dict.fromkeys(labels, (after,)))
        return state

    for symbol, its_states in states.items():
        for number in range(len(its_states)):
            filled(symbol, number)
    return states[tables.start][0]
