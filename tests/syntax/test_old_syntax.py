import ast

import pytest

from tfcodemod.syntax.concrete import parse_concrete
from tfcodemod.syntax.parse import parse
from tfcodemod.syntax.python2.kinds import Old

LOWERINGS = [
    (Old.PRINT, "print a, b", "print(a, b)"),
    (Old.PRINT, "print'a'", "print('a')"),
    (Old.PRINT, "print a,", "print(a, end=' ')"),
    (Old.PRINT, "print >>f", "print(file=f)"),
    (Old.PRINT, "print >> f, a, \\\n  b,", "print(a, b, end=' ', file=f)"),
    (Old.PRINT, "print ('%d') % x", "print('%d' % x)"),
    (Old.PRINT, "print('{}').format(x)", "print('{}'.format(x))"),
    (Old.PRINT, "if a: print b; c", "if a: print(b); c"),
    (Old.PRINT, "print a\nprint(b, end='')", "print(a)\nprint(b, end='')"),
    (Old.EXEC, "exec code in a, b", "exec(code, a, b)"),
    (Old.EXEC, "exec(code) in a", "exec(code, a)"),
    (Old.BACKTICKS, "x = `a` + `b, c`", "x = repr(a) + repr((b, c))"),
    (Old.BACKTICKS, "x or`a`", "x or repr(a)"),
    (Old.NOT_EQUAL, "a <> b", "a != b"),
    (Old.EXCEPT_COMMA, "try: a\nexcept (A, B),e: b", "try: a\nexcept (A, B) as e: b"),
    (Old.EXCEPT_TARGET, "try: a\nexcept A as (b, c): d", "try: a\nexcept A as _: d"),
    (Old.RAISE_COMMA, "raise E, 'a' % b", "raise E('a' % b)"),
    (Old.RAISE_COMMA, "raise E, (a, b)", "raise E(a, b)"),
    (Old.RAISE_COMMA, "raise A or B, v, t", "raise (A or B)(v).with_traceback(t)"),
    (Old.RAISE_COMMA, "raise e, None, t", "raise e.with_traceback(t)"),
    (Old.RAISE_COMMA, "raise e[0], e[1], e[2]", "raise e[1].with_traceback(e[2])"),
    (Old.NUMBER, "7L.real", "(7).real"),
    (Old.NUMBER, "0777, 10L, 0xFFl, 00, 09.5, 010j", "511, 10, 255, 0, 9.5, 10j"),
    (Old.STRING, r"ur'\d'", r"'\\d'"),
    (Old.STRING, r"ur'\d\u00e9\''", r'''u"\\dé\\'"'''),
    (Old.STRING, r"'C:\Users\new\u0041'", r"'C:\\Users\new\\u0041'"),
    (Old.STRING, r"b'é\n', br'é\n'", r"b'\xc3\xa9\n', b'\xc3\xa9\\n'"),
    (Old.STRING, "b'a' 'b'", "'ab'"),
    (Old.TUPLE_PARAMETER, "def f(a, (b, (c, d))=e): g", "def f(a, b_c_d_=e, *, b, c, d): g"),
    (Old.TUPLE_PARAMETER, "lambda(a): a", "lambda a: a"),
    (Old.BARE_OPERAND, "[x for x in 1, 2 if x]", "[x for x in (1, 2) if x]"),
    (Old.MIXED_TABS, "if a:\n\tb = '''\n\t'''\n        c", "if a:\n b = '\\n\\t'\n c"),
    (Old.CONSTANT_AS_NAME, "True, False = 1, x.None", "True_, False_ = 1, x.None_"),
    (Old.GENERATOR_COMMA, "f(x for x in y,)", "f(x for x in y)"),
]


@pytest.mark.parametrize(("kind", "old", "new"), LOWERINGS)
def test_old_syntax_lowers_to_its_meaning(kind, old, new):
    tree = parse(old)
    assert ast.dump(tree.root) == ast.dump(ast.parse(new))
    assert {record.kind for record in tree.old_syntax} == {kind}
    assert str(parse_concrete(old)) == old


def test_operands_keep_their_places():
    tree = parse("x = 'é'\nif 01 <> `y`:\n\tprint >>out, 'ü' + a,  10L\n        raise E, f(z)\n")
    found = [tree.text_of(node) for node in ast.walk(tree.root) if isinstance(node, ast.expr)]
    assert sorted(found) == sorted(
        [
            *("x", "'é'", "01 <> `y`", "01", "`y`", "`", "y", "print >>out, 'ü' + a,  10L"),
            *("print", "out", "'ü' + a", "'ü'", "a", "10L", "E, f(z)", "E", "f(z)", "f", "z"),
        ]
    )


def test_async_as_a_name_is_no_sign_of_python2():
    tree = parse("x.cuda(async=True)\nasync = f'{async}'\nasync def f(): await g()\n")
    assert tree.root.body[0].value.keywords[0].arg == "async"
    assert tree.root.body[1].value.values[0].value.id == "async"
    assert [tree.text[old.start : old.end] for old in tree.old_syntax] == ["async"] * 3
    assert not tree.python2_syntax


@pytest.mark.parametrize("text", ["print('a', b)", "print", "print(a),", "print(a) if b else c"])
def test_ambiguous_prints_have_their_python3_reading(text):
    tree = parse(f"x = 1L\n{text}\n")
    assert ast.dump(tree.root.body[1]) == ast.dump(ast.parse(text).body[0])
    assert [old.kind for old in tree.old_syntax] == [Old.NUMBER]


def test_a_chevron_print_is_python2_although_python3_parses_it():
    assert parse("print >>f, x").python2_syntax
    assert not parse("from __future__ import print_function\nprint >>f, x").python2_syntax


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("f'{a}'", True),
        ("def f(a: int): pass", True),
        ("def f(*, a): pass", True),
        ("a, *b = c", True),
        ("f(*a, b)", True),
        ("a @ b", True),
        ("print(a, end='')", True),
        ("type A = int", True),
        ("print a\nb: int", True),
        ("from __future__ import print_function\nprint(a, end='')", False),
        ("print >>f, a,", False),
        ("lambda (a, b): a", False),
        ("f(a, b=1, *c, **d)", False),
    ],
)
def test_python3_only(text, expected):
    assert parse(text).python3_only is expected
