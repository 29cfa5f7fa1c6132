import pytest

from tests.projects import tfcodemod
from tests.source.trees import make


def test_shows_the_rule_its_evidence_its_grade_and_the_changed_words(project, review):
    make(project, {"a.py": "x = 1\nx.old(1)\n"})
    terminal = review()
    for part in ("Fix 1 of 1", "a.py:2  renamed  safe", "Why: it is called on a thing"):
        assert part in terminal.text
    assert "1   x = 1\n2 - x.old(1)\n  + x.new(1)" in terminal.text
    assert terminal.marked_words == ["old", "new"]
    colours = {cell.fg for row in terminal.screen.buffer.values() for cell in row.values()}
    assert {"red", "green"} <= colours
    assert "Take back the last answer" in terminal.press("?").text


def test_shows_an_import_and_a_new_file_with_the_first_fix_that_brings_them(project, review):
    make(project, {"a.py": "x.root(1)\nx.root(2)\n"})
    terminal = review()
    assert "+ import math" in terminal.text
    assert "roots/setup.py" in terminal.text
    terminal.press("y")
    assert "1   math.sqrt(1)\n2 - x.root(2)" in terminal.text
    assert "+ import math" not in terminal.text
    assert "roots/setup.py" not in terminal.text


def test_lists_manual_findings_at_the_end_at_their_new_lines(project, review):
    make(project, {"a.py": "x.root(1)\nx.gone()\n"})
    terminal = review().press("y")
    line = (project / "a.py").read_text().split("\n").index("x.gone()") + 1
    assert f"a.py:{line}:1: manual [removed]" in terminal.text
    assert terminal.status == 1


@pytest.mark.parametrize("variables", [{"NO_COLOR": "1"}, {"TERM": "dumb"}])
def test_without_colour_carets_mark_the_words(project, review, variables):
    make(project, {"a.py": "名.old(1)\n"})
    terminal = review(**variables)
    assert "  + 名.new(1)\r\n       ^^^\r\n" in terminal.shown
    assert "\x1b" not in terminal.shown


def test_a_narrow_terminal_folds_lines_and_drops_nothing(project, review):
    line = f"result = thing.old({', '.join(f'argument{n}' for n in range(9))})"
    make(project, {"a.py": f"{line}\n"})
    terminal = review(columns=24, NO_COLOR="1")
    assert max(map(len, terminal.shown.split("\r\n"))) <= 24
    old = [row[4:] for row in terminal.shown.split("\r\n") if row[1:4] == " - "]
    assert "".join(old) == line


def test_control_characters_and_markup_in_source_are_shown_not_sent(project, review):
    make(project, {"\x1b[2J.py": "x.old('\x1b]0;title\x07 \x9b \u202e [red]').gone()\n"})
    terminal = review()
    assert r"\x1b]0;title\x07 \x9b \u202e [red]" in terminal.text
    sent = terminal.shown + terminal.press("y").shown
    assert not any(part in sent for part in ("\x1b]", "\x1b[2J", "\x07", "\x9b", "\u202e"))


def test_no_terminal_is_a_clear_error(project):
    result = tfcodemod(project, "review")
    assert result.exit_code == 2
    assert "needs a terminal" in result.stderr
