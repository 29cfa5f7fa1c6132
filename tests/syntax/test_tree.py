import ast
import warnings

import pytest

from tfcodemod.errors import FileError
from tfcodemod.syntax.limits import MAX_CHAIN, MAX_DEPTH
from tfcodemod.syntax.parse import parse


def names(tree):
    return [node for node in ast.walk(tree.root) if isinstance(node, ast.Name)]


@pytest.mark.parametrize(
    "text",
    [
        "é = '😀' + a\n\fb = 'ü', c",
        "f'é{a}{a!r:>{b}}' 'x' f'{c, a}'",
        "x = f'''é\n  {a}\n{\n b +\n c} {a = }'''",
        'f"{"é" + a} {f"{b}"} {c # why\n}"',
        "@f(f'{a}{b}')\ndef g(x=f'''\n{c}'''): pass",
        "def f[T: int = str, *Ts](x: T, *y: *Ts): return a[*b], c",
        "try: a\nexcept* b: c",
        "t'é{a}{a!r:>{b}}' Rt'{f'{c}'}'",
        "f'{t'{a}'}', t'', b, c",
        "try: a\nexcept b, c, d: pass",
        "class K[T: a, **P = b]:\n  async def f[U: (c, d)](): pass",
        "type X[T] = a | b | c",
        "await a\nasync with b: c",
    ],
)
def test_every_name_is_where_it_is_written(text):
    tree = parse(text)
    assert {"a", "b", "c"} <= {node.id for node in names(tree)}
    assert [tree.text_of(node) for node in names(tree)] == [node.id for node in names(tree)]
    assert len({tree.start(node) for node in names(tree)}) == len(names(tree))
    assert not tree.old_syntax


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("f(x)", "x"),
        ("f((x))", "(x)"),
        ("f()(x)", "x"),
        ("(f  # (\n (x))", "x"),
        ("f\n(x)", "(x)"),
        ("class A(x): pass", "x"),
        ("if((x)): pass", "((x))"),
        ("a = (  # )\n x  # (\n)", "(  # )\n x  # (\n)"),
        ("(a, x)", "x"),
        ("print (x) / 2", "(x)"),
        ("f'{(x)}'", "(x)"),
    ],
)
def test_outer_span_takes_only_grouping_parentheses(text, expected):
    tree = parse(text)
    (node,) = [node for node in names(tree) if node.id == "x"]
    assert text[slice(*tree.outer_span(node))] == expected


def test_comments_are_not_looked_for_in_strings():
    tree = parse("a = '#no' # it's\nb = f'{c:#x}{d # in\n}'\n#end")
    assert [comment.text for comment in tree.comments()] == ["# it's", "# in", "#end"]
    assert all(tree.text.startswith(text, offset) for offset, text in tree.comments())


def test_line_start():
    assert [parse("ab\né").line_start(offset) for offset in range(5)] == [0, 0, 0, 3, 3]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("a\ndef f(:\n", 2, ""),
        ("print a\nb\nc = = 1\n", 3, "invalid syntax"),
        ("print a\n1 = b\n", 2, "cannot assign"),
        ("print a\nb = 'c\n", 2, "unterminated string"),
        ("print a\nb = (1,\n", 2, "never closed"),
        ("if a:\n    b\n  c\n", 3, "unindent"),
        ("a\nb = f'{c d}'\n", 2, ""),
        ("a\n\0", 2, "invalid character"),
    ],
)
def test_errors_name_their_line(text, line, cause):
    with pytest.raises(FileError) as caught:
        parse(text)
    assert caught.value.line == line
    assert cause in caught.value.cause


@pytest.mark.parametrize("before", ["", "print a\n"])
@pytest.mark.parametrize(
    "nested",
    [
        pytest.param("(" * 5000 + ")" * 5000, id="brackets"),
        pytest.param("1+" * (MAX_DEPTH + 1) + "1", id="sum"),
        pytest.param("a" + ".b()" * 20_000, id="calls"),
        pytest.param("1+" * MAX_CHAIN * 2 + "1", id="chain"),
        pytest.param("-" * 20_000 + "1", id="signs"),
        pytest.param("f'{" * 500 + "a" + "}'" * 500, id="f-strings"),
        pytest.param("if a: b\n" + "elif a: b\n" * MAX_DEPTH, id="elif"),
        pytest.param("".join(" " * n + "if a:\n" for n in range(150)) + " " * 150 + "b", id="if"),
    ],
)
def test_deep_nesting_is_refused(before, nested):
    with pytest.raises(FileError, match="nested too deeply"):
        parse(before + nested)


@pytest.mark.parametrize("before", ["", "print "])
def test_nesting_below_the_limit_is_accepted(before):
    assert len(names(parse(before + "+".join(["a"] * (MAX_DEPTH - 10))))) >= MAX_DEPTH - 10


def test_no_warning_leaks():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        parse(r"a = '\d', f'\d{b}\777', 1if c else 2")
    assert not caught
