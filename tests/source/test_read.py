import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tfcodemod.errors import FileError
from tfcodemod.source.edit import Edit, Place
from tfcodemod.source.read import MAX_TEXT_BYTES, read_bytes, read_source


def replaced(source, old, new):
    start = source.text.index(old)
    return source.render([Edit(source.path, start, start + len(old), new)])


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("path", "header", "encoding"),
    [
        ("a.py", "", "utf-8"),
        ("a.py", "", "utf-8-sig"),
        ("a.py", "#!/bin/python\n# coding: latin-1\n", "latin-1"),
        ("a.py", "# -*- coding: gbk -*-\n", "gbk"),
        ("requirements.txt", "", "utf-16"),
    ],
)
def test_keeps_encoding_and_line_ends(path, header, encoding, line_end):
    def saved(text):
        return text.replace("\n", line_end).encode(encoding)

    text = header + "a = 'é'\n\x0c\nold()"
    source = read_source(path, saved(text))
    assert source.text == text
    assert source.place(text.index("()")) == Place(header.count("\n") + 3, 4)
    assert replaced(source, "old", "x\nnew") == saved(text.replace("old", "x\nnew"))


def test_mixed_line_ends_stay_mixed():
    source = read_source("a.py", b"a\r\nb\nc\rd\r\n")
    assert replaced(source, "c", "x\ny") == b"a\r\nb\nx\r\ny\rd\r\n"
    assert replaced(source, "a\n", "") == b"b\nc\rd\r\n"


def test_edits_at_one_offset_keep_their_order_and_overlaps_are_refused():
    source = read_source("a.py", b"abc")
    assert source.render([Edit("", 1, 1, "2"), Edit("", 1, 1, "1"), Edit("", 1, 2, "")]) == b"a21c"
    with pytest.raises(ValueError, match="overlaps"):
        source.render([Edit("", 0, 2, ""), Edit("", 1, 3, "")])


def test_stray_bytes_in_other_text_files_pass_through():
    assert replaced(read_source("a.cc", b"// \xe9\nold"), "old", "new") == b"// \xe9\nnew"


@pytest.mark.parametrize(
    ("data", "line", "cause"),
    [
        (b"a\r\nb\r\n'\xe9'", 3, "0xe9 is not valid utf-8"),
        (b"a\nb\0", 2, "NUL"),
        ("a".encode("utf-16"), 1, "UTF-16"),
        (b"# coding: klingon\n", 1, "klingon"),
        (b"# coding: hex\n", 1, "not a text encoding"),
    ],
)
def test_names_the_line_and_cause(data, line, cause):
    with pytest.raises(FileError, match=cause) as raised:
        read_source("a.py", data)
    assert raised.value.line == line


def test_refuses_what_the_encoding_cannot_hold_or_keep():
    with pytest.raises(FileError, match="cannot be written in its encoding"):
        replaced(read_source("a.py", b"# coding: ascii\nold"), "old", "é")
    two_spellings = b"# coding: cp932\n'\x87\x90'\nold"
    with pytest.raises(FileError, match="other bytes would change"):
        replaced(read_source("a.py", two_spellings), "old", "new")


def test_refuses_missing_and_huge_files(tmp_path):
    with pytest.raises(FileError, match="No such file"):
        read_bytes(tmp_path, "a.py")
    with (tmp_path / "a.py").open("wb") as file:
        file.truncate(MAX_TEXT_BYTES + 1)
    with pytest.raises(FileError, match="limit of 10 MB"):
        read_bytes(tmp_path, "a.py")


@settings(derandomize=True, deadline=None, database=None)
@given(st.text("ab\r\né\u2028"), st.data())
def test_an_insertion_changes_no_other_byte(stored, data):
    source = read_source("a.py", stored.encode())
    at = data.draw(st.integers(0, len(source.text)))
    rendered = source.render([Edit("a.py", at, at, "X")])
    assert rendered.replace(b"X", b"") == source.data
    assert read_source("a.py", rendered).text == source.text[:at] + "X" + source.text[at:]
