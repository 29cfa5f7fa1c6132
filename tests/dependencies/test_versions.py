"""Moved pins can be installed beside the TensorFlow that is installed."""

from importlib.metadata import requires, version

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from tfcodemod.transforms.dependencies._versions import reaches, table

REQUIRED = [
    requirement
    for package in ("tensorflow", "tf-keras")
    for requirement in map(Requirement, requires(package))
    if requirement.specifier and not requirement.marker and requirement.name != "keras"
]


@pytest.mark.parametrize("requirement", REQUIRED, ids=lambda requirement: requirement.name)
def test_floor_meets_what_tensorflow_requires(requirement):
    floors = table()["floors"] | {"tensorflow": table()["tensorflow"]}
    name = canonicalize_name(requirement.name)
    assert floors[name] in requirement.specifier
    assert version(name) in SpecifierSet(f">={floors[name]}")


@pytest.mark.parametrize("versions", ["", ">=1.0", "==1.26.*", "~=1.16", "<2", "==2.1.0", "!=1.26"])
def test_pin_that_allows_the_floor_or_later_stays(versions):
    assert reaches(SpecifierSet(versions), "1.26")


@pytest.mark.parametrize("versions", ["==1.16.4", "<1.26", "~=1.16.0", "==1.25.*", ">1,<=1.19"])
def test_pin_below_the_floor_moves(versions):
    assert not reaches(SpecifierSet(versions), "1.26")
