import os
import random

from tests.source.trees import contents, git, make
from tfcodemod.source.diff import Block, changed_blocks
from tfcodemod.source.patch import unified_diff
from tfcodemod.source.write import Change


def assert_git_applies(folder, changes):
    make(folder, {path: old for path, old, _ in changes if old is not None})
    git(folder, "apply", input=unified_diff(changes))
    assert {path: contents(folder).get(path) for path, _, _ in changes} == {
        path: new for path, _, new in changes
    }


def test_the_text_of_a_patch():
    patch = unified_diff([Change("a.py", b"a\nb\n", b"a\nc\n"), Change("same.py", b"x", b"x")])
    assert patch == b"--- a/a.py\n+++ b/a.py\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n"


def test_git_applies_odd_files_and_names(tmp_path):
    git(tmp_path, "init")
    changes = [
        Change("pkg/__init__.py", None, b""),
        Change("with space/__init__.py", None, b""),
        Change("pkg/new.py", None, b"a\n"),
        Change("crlf.py", b"a\r\nb\r\n", b"a\r\nc\r\n"),
        Change("cr.py", b"a\rb\r", b"a\rc\r"),
        Change("unended.py", b"a\nb", b"a\nb\nc"),
        Change("was empty.py", b"", b"\xe9\n"),
        Change("emptied.py", b"a\n", b""),
        Change('-ü "q"\t\\\n.py', b"a\n", b"b\n"),
        Change(os.fsdecode(b"latin\xe9.py"), b"a\n", b"b\n"),
    ]
    assert_git_applies(tmp_path, changes)


def test_git_applies_random_edits_in_a_subfolder(tmp_path):
    git(tmp_path, "init")
    rng = random.Random(0)
    lines = [b"a\n", b"b\n", b"\n", b"c\r\n", b"-- d\n", b"e"]
    changes = []
    for number in range(40):
        old = rng.choices(lines, k=rng.randrange(1, 80))
        new = [rng.choice([b"", line * 2, b"x\n"]) if rng.random() < 0.1 else line for line in old]
        changes.append(Change(f"{number}.py", b"".join(old), b"".join(new)))
    assert_git_applies(tmp_path / "sub", changes)


def test_every_other_line_changed_in_a_long_repetitive_file():
    blocks = changed_blocks(["old", "same"] * 20_000, ["new", "same"] * 20_000)
    assert blocks == [Block(i, i + 1, i, i + 1) for i in range(0, 40_000, 2)]
