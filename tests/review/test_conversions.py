"""A program's conversion is one question."""

import pytest

from tests.engine.test_conversions import ALONE, KERAS3, PINS, converted
from tests.projects import tfcodemod
from tests.source.trees import contents, make

TWO = {**PINS, "a.py": ALONE, "b.py": ALONE}


@pytest.mark.parametrize(("keys", "done"), [("ny", {"b.py"}), ("yq", {"a.py"}), ("q", set())])
def test_each_program_is_asked_about(project, review, keys, done):
    tfcodemod(make(project, TWO), "migrate")
    terminal = review(*KERAS3)
    assert "Converts a.py to plain Keras 3, whole." in terminal.text
    assert not terminal.press(keys).is_asking
    assert converted(project) == done


def test_accepting_all_gives_the_bytes_of_migrate(project, review, tmp_path):
    tfcodemod(make(project, TWO), "migrate", *KERAS3, "--output", tmp_path / "whole")
    terminal = review(*KERAS3)
    while terminal.is_asking:
        terminal.press("y")
    assert terminal.status == 0
    assert contents(project) == contents(tmp_path / "whole")
