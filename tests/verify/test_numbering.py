"""Only a count from zero in place of one is taken for the same names."""

import pytest

from tfcodemod.verify.comparison.numbering import numbered_like
from tfcodemod.verify.record import read_record

OLD = ["dense_1/kernel", "dense_2/kernel", "head/kernel"]


def record(names):
    return read_record({"kind": "variable", "name": n, "shape": [], "dtype": "f"} for n in names)


def test_count_from_zero_gets_the_old_names():
    new = record(["dense/kernel", "dense_1/kernel", "head/kernel"])
    assert list(numbered_like(record(OLD), new).variables) == OLD


@pytest.mark.parametrize(
    "names",
    [["dense/kernel", "dense_1/kernel", "top/kernel"], ["dense/kernel", "dense_1/kernel"]],
)
def test_any_other_change_stays(names):
    assert list(numbered_like(record(OLD), record(names)).variables) == names
