"""The hand-written tables of the conversion agree with the generated ones."""

import re

import pytest
from tfcodemod.transforms.compat.copying._support_sources import public_names
from tfcodemod.transforms.keras3._tables import changes, operations, signature
from tfcodemod.transforms.normalise._tables import missing_part

from tfcodemod.names.keras import Api, has

ROWS = [
    (old.split(), new)
    for row in operations("functions").values()
    for old, new in zip(row[::2], row[1::2], strict=True)
]


def test_a_renamed_function_takes_all_that_its_row_passes():
    renames = [(old, new) for old, new in ROWS if new.isidentifier()]
    renames += [(["x"], name) for name in operations("elementwise").split()]
    # `_forms` writes these calls itself.
    for old, new in (row for row in renames if row[1] != "matmul"):
        assert len(old) <= len(signature(f"keras.ops.{new}").positional), new


def test_a_template_names_what_exists():
    for old, new in ROWS:
        assert {*re.findall(r"\{(\w+)\}", new)} <= {it.partition("=")[0] for it in old}, new
        assert all(signature(f"keras.ops.{it}") for it in re.findall(r"\bops\.(\w+)", new)), new
        assert {*re.findall(r"keras_ops\.(\w+)", new)} <= {*public_names("keras_ops")}, new


@pytest.mark.parametrize("section", ["moved", "tensorflow 1"])
def test_each_successor_exists(section):
    for row in changes(section).values():
        name = row if isinstance(row, str) else row[0]
        api = Api.KERAS3_IN_TENSORFLOW if name.startswith("keras.backend.") else Api.KERAS3
        is_keras = name.startswith("keras")
        assert has(api, name) if is_keras else not missing_part(name, "current"), name
