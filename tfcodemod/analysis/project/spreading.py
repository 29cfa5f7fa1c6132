"""Spreads facts along the edges of a graph, in time linear in the edges."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from functools import cache
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)
Fact = TypeVar("Fact", bound=Hashable)
Join = Callable[[Fact, Fact], Fact]


def spread(
    own: Mapping[Node, Fact],
    onward: Mapping[Node, Sequence[Node]],
    join: Join[Fact],
    closed: Collection[Node] = (),
) -> dict[Node, Fact]:
    """Each node's own fact, joined with those that get to it. None comes out of `closed` nodes."""
    facts = dict(own)
    joined = cache(join)  # There are few distinct facts, and joining them is slow.
    pending = [node for node, fact in facts.items() if fact]
    while pending:
        node = pending.pop()
        fact = facts[node]
        for other in onward.get(node, ()) if node not in closed else ():
            if (both := joined(facts[other], fact)) != facts[other]:
                facts[other] = both
                pending.append(other)
    return facts
