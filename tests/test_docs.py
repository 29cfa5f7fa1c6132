"""The manual's links lead somewhere, and the README's example is what `migrate` writes."""

import re
from pathlib import Path

import pytest

from tests.golden_cases import migrate

README = Path(__file__).parent.parent / "README.md"


@pytest.mark.parametrize("page", [README, *README.parent.glob("docs/*.md")], ids=lambda p: p.name)
def test_links(page):
    text = re.sub(r"```.*?```|`.*?`", "", page.read_text("utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!http)([^)#]+)", text)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_example(project):
    lines = re.search(r"```diff\n(.*?)```", README.read_text("utf-8"), re.DOTALL)[1].splitlines()
    before, after = ("".join(f"{s[1:]}\n" for s in lines if s[:1] != mark) for mark in "+-")
    (project / "main.py").write_text(before)
    migrate(project)
    assert (project / "main.py").read_text() == after
