"""What a module's use of dataset iterators tells of the mode that it runs in."""

from collections.abc import Sequence

from tfcodemod.analysis.terms import UNBOUND, Term

STEPS_EAGERLY = "takes values from a dataset's iterator"
_ITERATOR = "make_one_shot_iterator"
# The builtins that fail in a graph on what a method gives.
_FAILS_ON = {
    **{UNBOUND + name: _ITERATOR for name in ("next", "list", "enumerate")},
    **{UNBOUND + name: "get_next" for name in ("int", "float")},
}


def iterator_marks(terms: Sequence[Term]) -> list[str]:
    """In a graph, an iterator cannot be looped over, and its tensors are not numbers."""

    def method_of(term: int) -> str:
        callee = terms[terms[term][1]] if terms[term][0] == "call" else None
        return callee[2] if callee and callee[0] == "attribute" else ""

    def needs_values(term: Term) -> bool:
        if term[0] == "call" and term[2] and terms[term[1]][0] == "name":
            return method_of(term[2][0]) == _FAILS_ON.get(terms[term[1]][1])
        return term[0] == "element" and method_of(term[1]) == _ITERATOR

    return [STEPS_EAGERLY] if any(map(needs_values, terms)) else []
