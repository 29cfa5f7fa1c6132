import pytest

from tests.differential.comparison import differences


@pytest.mark.parametrize(
    ("old", "new"),
    [("loss 0.50000", "loss 0.50001"), ("[ 1. -2.]", "[1.0 -2.0]"), ("1e-09", "-0.0")],
)
def test_rounding_and_padding_are_no_difference(old, new):
    assert differences(old, new, 1e-4) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("loss 0.500", "loss 0.501"),
        ("100000", "100001"),
        ("3", "3.0"),
        ("0.5", "-0.5"),
        ("0.5", "nan"),
        ("dense_1/kernel", "dense_2/kernel"),
        ("1 2", "1"),
        ("one\ntwo", "one"),
    ],
)
def test_any_other_change_is_a_difference(old, new):
    assert len(differences(old, new, 1e-4)) == 1
