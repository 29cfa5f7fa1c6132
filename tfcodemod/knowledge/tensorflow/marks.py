"""What a module's use of tensors, iterators and shapes tells of the mode that it runs in."""

import re
from collections.abc import Iterator, Sequence

from tfcodemod.analysis.flow.terms import UNBOUND, Term

TAKES_VALUES = "takes the value of a tensor or an iterator"
READS_DIMENSION = "a dimension's `.value`"
_ITERATOR = "make_one_shot_iterator"
_GIVES_TENSOR = re.compile(r"tensorflow\.(math\.|nn\.|reduce_|(constant|cast|matmul|norm)$)")
_ITERATING = {UNBOUND + name for name in ("enumerate", "iter", "list", "next")}
_CONVERTING = {UNBOUND + name for name in ("float", "int")}


def mode_marks(terms: Sequence[Term]) -> Iterator[tuple[int, str]]:
    """Each with its term.

    In a graph, a dataset cannot be looped over, and a tensor is no number. `x.shape[1].value`
    works only with TensorFlow 1's shapes.
    """
    for index, term in enumerate(terms):
        if term[0] == "element" and _gives_elements(terms[term[1]], terms):
            yield index, TAKES_VALUES
        elif term[0] == "call" and term[2] and terms[term[1]][0] == "name":
            function, argument = terms[term[1]][1], terms[term[2][0]]
            if (function in _ITERATING and _gives_elements(argument, terms)) or (
                function in _CONVERTING and _is_tensor(argument, terms)
            ):
                yield index, TAKES_VALUES
        elif term[0] == "attribute" and term[2] == "value" and terms[term[1]][0] == "item":
            if _is_shape(terms[terms[term[1]][1]], terms):
                yield index, READS_DIMENSION


def _called(term: Term, terms: Sequence[Term]) -> str:
    """The dotted name of the function, or the name of the method, that gave a value."""
    callee = terms[term[1]] if term[0] == "call" else ("unknown",)
    return str(callee[-1]) if callee[0] in ("name", "attribute") else ""


def _is_tensor(term: Term, terms: Sequence[Term]) -> bool:
    return _called(term, terms) == "get_next" or bool(_GIVES_TENSOR.match(_called(term, terms)))


def _gives_elements(term: Term, terms: Sequence[Term]) -> bool:
    if _called(term, terms) == _ITERATOR:
        return True
    while _called(term, terms) in ("batch", "map", "prefetch", "shuffle", "take"):
        term = terms[terms[term[1]][1]] if terms[term[1]][0] == "attribute" else ("unknown",)
    return _called(term, terms).startswith("tensorflow.data.Dataset.")


def _is_shape(term: Term, terms: Sequence[Term]) -> bool:
    member = terms[term[1]] if term[0] == "call" else term
    return member[0] == "attribute" and member[2] in ("shape", "get_shape")
