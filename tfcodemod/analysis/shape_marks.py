"""What a module's use of shapes tells of the TensorFlow that it was written for."""

from collections.abc import Sequence

from tfcodemod.analysis.terms import Term

READS_DIMENSION = "reads a dimension's value"


def shape_marks(terms: Sequence[Term]) -> list[str]:
    """`x.shape[1].value` works only with TensorFlow 1's shapes."""
    owners = (terms[term[1]] for term in terms if term[0] == "attribute" and term[2] == "value")
    found = any(owner[0] == "item" and _is_shape(terms[owner[1]], terms) for owner in owners)
    return [READS_DIMENSION] if found else []


def _is_shape(term: Term, terms: Sequence[Term]) -> bool:
    member = terms[term[1]] if term[0] == "call" else term
    return member[0] == "attribute" and member[2] in ("shape", "get_shape")
