import ast
import contextlib
import json

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from IPython.core.inputtransformer2 import TransformerManager

from tfcodemod.errors import FileError
from tfcodemod.source.edit import Edit, Place
from tfcodemod.source.read import read_source

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)


def document(*sources, split=True, language="python"):
    output = {"output_type": "stream", "name": "stdout", "text": ['old "source": [\n']}
    cells = [{"cell_type": "markdown", "metadata": {}, "source": ["old"]}]
    for source in sources:
        lines = source.splitlines(keepends=True) if split else source
        fields = {"execution_count": 1, "metadata": {}, "outputs": [output], "source": lines}
        cells.append({"cell_type": "code", **fields})
    metadata = {"kernelspec": {"name": "k", "display_name": "k", "language": language}}
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 2}


def notebook(*sources, **options):
    return read_source("n.ipynb", json.dumps(document(*sources, **options), indent=1).encode())


def cells_after(source, start, end, text):
    rendered = nbformat.reads(source.render([Edit("n.ipynb", start, end, text)]).decode(), 4)
    nbformat.validate(rendered)
    return [cell.source for cell in rendered.cells if cell.cell_type == "code"]


@pytest.mark.parametrize("split", [True, False])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "layout", [{"indent": 1, "ensure_ascii": False}, {"indent": "\t"}, {"separators": (",", ":")}]
)
def test_the_json_keeps_its_layout(layout, line_end, split):
    def saved(*sources):
        text = json.dumps(document(*sources, split=split), **layout)
        return text.replace("\n", line_end).encode()

    cells = ['s = "é😀\\"", ""\nold()\n', "", "old()"]
    source = read_source("n.ipynb", saved(*cells))
    first, last = source.text.index("old"), source.text.rindex("old")
    new = 'a = "ü"\nnew'
    rendered = source.render([Edit("n.ipynb", at, at + 3, new) for at in (first, last)])
    assert rendered == saved(*(cell.replace("old", new) for cell in cells))


def test_a_place_is_in_the_json_and_in_the_cell():
    source = notebook("a = 1", 'b = "x"\nprint("y", here)')
    place = source.place(source.text.index("here"))
    assert (place.cell, place.cell_line) == (3, 2)
    assert source.data.decode().split("\n")[place.line - 1][place.column - 1 :].startswith("here")


@pytest.mark.parametrize("lines", [["a = 1\n", "old()"], ["a = 1", "old()"]])
def test_nbformat_3(lines):
    cell = {"cell_type": "code", "input": lines, "language": "python", "outputs": []}
    content = {"metadata": {}, "nbformat": 3, "worksheets": [{"cells": [cell]}]}
    source = read_source("n.ipynb", json.dumps(content).encode())
    assert source.text == "a = 1\nold()\n\n"
    rendered = source.render([Edit("n.ipynb", 6, 9, "b = 2\nnew")])
    read_back = nbformat.v3.reads_json(rendered.decode())
    assert read_back.worksheets[0].cells[0].input == "a = 1\nb = 2\nnew()"


def test_another_language_has_no_code():
    source = notebook("x <- 1", language="R")
    assert (source.text, source.place(0)) == ("", Place(1, 1))


STATEMENTS = [
    "%matplotlib inline",
    "!pip install 'a<2' it's",
    "!echo a \\\n  b",
    "files = !ls -l",
    "a, b = %who_ls int",
    "d[f(k=1)] = !ls",
    "tf.Session?",
    "??tf.Session",
    "x = (1\n     % 2)",
    "x = 1 \\\n  % 2",
    "y = (a\n  != b)",
    's = """\n%not_magic\n!nor this?\n"""',
    "t = 'a = !b'  # why?",
    "if x:\n    !ls\nelse:\n    %cd ..",
    "for f in g:\n\tout = !cat {f}",
]


class HideMagics(ast.NodeTransformer):
    def visit_Call(self, node):
        is_magic = ast.unparse(node).startswith("get_ipython()")
        return ast.Tuple([], ast.Load()) if is_magic else self.generic_visit(node)

    def visit_Name(self, node):
        return node if node.id.strip("_") else ast.Tuple([], ast.Load())


@seeded
@given(st.lists(st.sampled_from(STATEMENTS), min_size=1, max_size=4))
def test_masks_what_ipython_transforms(statements):
    cell = "\n".join(statements)
    source = notebook(cell)
    ours, theirs = source.text, TransformerManager().transform_cell(cell)
    assert len({ast.dump(HideMagics().visit(ast.parse(text))) for text in (ours, theirs)}) == 1
    for magic in source.magics:
        ours = ours[: magic.start] + magic.text + ours[magic.end :]
    assert ours == cell + "\n\n"


@pytest.mark.parametrize(
    ("cell", "code"),
    [
        ("%%time\ny = f()", "y = f()"),
        ("\n%%capture out\n%%time\n!ls\ny = f()", "___\ny = f()"),
        ("%time y = f()", "____\ny = f()"),
        ("if a:\n    %timeit -n 3 f()", "if a:\n    ___________\n    f()"),
        ("y = %time f()", "y = f()"),
        ("%time !ls", "_________"),
        ("%%bash\nif [ x ]; then", ""),
        ("pip install x", "_____________"),
        ("run = 1", "run = 1"),
        ("time - start", "time - start"),
        ("time y = f()", "___\ny = f()"),
        ("%time for i in r: f(i)", "for i in r:\n    f(i)"),
        ("if a:\n  %timeit -n3 -r 2 with b: f()", "if a:\n    with b:\n        f()"),
        ("[\ntime for time in x[1:]]", "[time for time in x[1:]]"),
        ("%%timeit -n 1 x = f()\ng(x)", "____________\nx = f()\ng(x)"),
        ("%%timeit -n 1\ng(x)", "g(x)"),
        ('s = """\n>>> 1\n"""', "s = '\\n>>> 1\\n'"),
        ("  a = 1\n  b = 2", "a = 1\nb = 2"),
    ],
)
def test_what_stays_code(cell, code):
    assert ast.unparse(ast.parse(notebook(cell).text)) == code


def test_a_magic_can_be_edited():
    source = notebook("import a\n%tensorflow_version 1.x")
    (magic,) = source.magics
    assert cells_after(source, magic.start, magic.end, "%x") == ["import a\n%x"]


@pytest.mark.parametrize(
    ("cells", "at", "expected"),
    [
        (["a", "b"], 2, ["a\nnew", "b"]),
        (["a", "b"], 3, ["a", "new\nb"]),
        (["%%time\na"], 0, ["%%time\nnew\na"]),
        (["%%time"], 0, ["%%time\nnew"]),
        (["%%bash\nls", "b"], 0, ["%%bash\nls", "new\nb"]),
        (["  a\n  b"], 2, ["  a\n  new\n  b"]),
        (["%time for a in b: c"], 0, ["new\n%time for a in b: c"]),
        ([">>> a\n>>> b"], 2, [">>> a\n>>> new\n>>> b"]),
        (["In [1]: a"], 0, ["In [1]: new\n   ...: a"]),
        (["a\r\nb"], 2, ["a\r\nnew\r\nb"]),
    ],
)
def test_where_new_lines_go(cells, at, expected):
    assert cells_after(notebook(*cells), at, at, "new\n") == expected


def test_an_edit_may_empty_a_cell_but_not_join_two():
    assert cells_after(notebook("a", "b"), 0, 2, "") == ["", "b"]
    with pytest.raises(FileError, match="join two cells"):
        cells_after(notebook("a", "b"), 0, 4, "")


def test_a_timer_stays_or_goes_with_its_line():
    source = notebook("a\n%time for b in c: d\ne")
    assert cells_after(source, 0, 2, "") == ["%time for b in c: d\ne"]
    assert cells_after(source, 2, source.text.index("e"), "") == ["a\ne"]


def test_a_broken_cell_can_be_blanked():
    source = notebook("a = '''", "b = 1").without_cells(lambda start, text: "'''" in text)
    assert ast.unparse(ast.parse(source.text)) == "b = 1"
    assert cells_after(source, 0, 0, "new\n") == ["a = '''", "new\nb = 1"]


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"[]",
        b'{"cells": [',
        b'{"nbformat": 2}',
        b'{"cells": {}}',
        b'{"cells": [{"cell_type": "code", "source": [1]}]}',
        b"[" * 100_000,
    ],
    ids=lambda data: data[:20],
)
def test_a_bad_notebook_is_a_file_error(data):
    with pytest.raises(FileError, match="not a notebook"):
        read_source("n.ipynb", data)


@seeded
@given(st.text("a%!?=\\'\"([#\n\r é😀", min_size=1), st.data())
def test_any_cell_takes_an_edit_at_any_place(cell, data):
    source = notebook("a" + cell)
    real = ("a" + cell).replace("\r\n", "\n").replace("\r", "\n")
    assert len(source.text) == len(real.removesuffix("\n")) + 2
    at = data.draw(st.integers(0, len(real)))
    (edited,) = cells_after(source, at, at, "X")
    assert edited.replace("X", "") == "a" + cell
    assert edited.replace("\r\n", "\n").index("X") == at


@seeded
@given(st.data())
def test_a_damaged_notebook_is_read_exactly_or_refused(data):
    whole = notebook("a = 1\n!ls", "b").data
    start = data.draw(st.integers(0, len(whole)))
    filler = data.draw(st.sampled_from([b"", b'"', b"[]", b"null", b"\xff", b",", b"\\"]))
    damaged = whole[:start] + filler + whole[start + data.draw(st.integers(0, 12)) :]
    with contextlib.suppress(FileError):
        assert read_source("n.ipynb", damaged).render([Edit("n.ipynb", 0, 0, "")]) == damaged
