"""The manual's links lead somewhere, and the README's examples are what `migrate` writes."""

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


@pytest.mark.parametrize("target", ["keras3", "native"])
def test_the_example(project, target):
    example = rf"With `--target {target}`:\n\n```diff\n(.*?)```"
    lines = re.search(example, README.read_text("utf-8"), re.DOTALL)[1].splitlines()
    before, after = ("".join(f"{s[1:]}\n" for s in lines if s[:1] != mark) for mark in "+-")
    (project / "main.py").write_text(before)
    migrate(project, target=target)
    assert (project / "main.py").read_text() == after


def test_each_page_can_be_reached():
    pages = [README, *README.parent.glob("docs/*.md")]
    texts = {page: page.read_text("utf-8") for page in pages}
    linked = {name for text in texts.values() for name in re.findall(r"([\w-]+\.md)[)#]", text)}
    assert {page.name for page in pages[1:]} <= linked
