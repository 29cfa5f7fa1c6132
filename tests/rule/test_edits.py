"""The edits that rules are written with."""

import ast

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tfcodemod.engine.stages.edits import edits_by_file
from tfcodemod.rule.index import IndexedDocument
from tfcodemod.source.read import read_source
from tfcodemod.syntax.parse import parse


def edited(text, edit):
    """`edit` gets the module, and its call of `f` if it has one."""
    source = read_source("a.py", text.encode())
    module = IndexedDocument(source, parse(source.text))
    fix = edit(module, next(iter(module.calls_named("f")), None))
    return source.render(edits_by_file([module.safe((0, 0), "", fix)])["a.py"]).decode()


def by_template(template):
    return lambda m, call: m.replace(call, template.format(*map(m.text_of, call.args)))


@pytest.mark.parametrize(
    ("before", "template", "after"),
    [
        ("f(a + b)", "len({}.shape)", "len((a + b).shape)"),
        ("f(a + b)", "g({0}, k={0})", "g(a + b, k=a + b)"),
        ("f(a + b)", "({}).c", "(a + b).c"),
        ("f(a * b, c - d)", "{} - {}", "a * b - (c - d)"),
        ("f(a + b, c * a + b)", "g({}, {})", "g(a + b, c * a + b)"),
        ("f(a + b)", "g('{0}.c', {0}.c)", "g('a + b.c', (a + b).c)"),
        ("f(1)", "{}.real + 1.5 + 1. + a1.b", "(1).real + 1.5 + 1. + a1.b"),
        ("f(n, -1)", "g({}-1, {})", "g(n-1, -1)"),
        ("f(a) * 2", "{} + 1", "(a + 1) * 2"),
        ("(f(a)) * 2", "{} + 1", "(a + 1) * 2"),
        ("s % f(a)", "{}, b", "s % (a, b)"),
        ("g(f(a))", "{}, b", "g(a, b)"),
        ("-f(a or b)", "{}", "-(a or b)"),
        ("x = f(a\n+ b)", "{}", "x = (a\n+ b)"),
        ("print f(`a` <> 07)", "{}.c", "print (`a` <> 07).c"),
    ],
)
def test_new_text_gets_the_parentheses_that_it_needs(before, template, after):
    assert edited(before, by_template(template)) == after


FORMS = [
    *("$ + b", "b - $", "$ * b", "b ** $", "$ ** b", "-$", "not $", "$ and b", "b or $", "$ < b"),
    *("$ if b else c", "b if $ else c", "b if c else $", "lambda: $", "$.b", "$[b]", "b[$]"),
    *("$(b)", "g($, k=b)", "[*$]", "[b for b in $]", "[b for b in c if $]", "b | $", "$ << b"),
]


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(*[st.sampled_from(FORMS)] * 3, st.booleans())
def test_an_operand_keeps_its_meaning_in_any_place(outer, template, operand, wraps):
    operand = operand.replace("$", "z")
    text, inner = outer.replace("$", f"f({operand})"), template.replace("$", f"({operand})")
    if wraps:
        result = edited(text, lambda m, call: m.wrap(call.args[0], *template.split("$")))
    else:
        result = edited(text, by_template(template.replace("$", "{}")))
    expected = outer.replace("$", f"f({inner})" if wraps else f"({inner})")
    assert ast.dump(ast.parse(result)) == ast.dump(ast.parse(expected))


@pytest.mark.parametrize(
    ("before", "edit", "after"),
    [
        ("f(a) * 2", lambda m, c: m.wrap(c, "", " + 1"), "(f(a) + 1) * 2"),
        ("f(a for a in b)", lambda m, c: m.wrap(c.args[0], "g(", ")"), "f(g((a for a in b)))"),
        ("f(a + b)", lambda m, c: m.wrap(c.args[0], "", ".c) + g("), "f((a + b).c) + g()"),
        ("f(a for a in b)", lambda m, c: m.replace(c.args[0], "b"), "f(b)"),
        ("f(a for a in b)", lambda m, c: m.add_argument(c, "k=1"), "f((a for a in b), k=1)"),
        ("f(a for a in b)", lambda m, c: m.remove_argument(c, c.args[0]), "f()"),
        ("f(a, k=1)", lambda m, c: m.remove_argument(c, c.keywords[0].value), "f(a)"),
        ("f(k=1, j=2)", lambda m, c: m.remove_argument(c, c.keywords[0]), "f(j=2)"),
        ("f(\n a,\n k=1,\n)", lambda m, c: m.remove_argument(c, c.keywords[0]), "f(\n a,\n)"),
        ("f(a, k=1)", lambda m, c: m.rename_keyword(c.keywords[0], "j"), "f(a, j=1)"),
        ("f(a, k=1)", lambda m, c: m.add_argument(c, "b == 1"), "f(a, b == 1, k=1)"),
        (
            "f(a + b)",
            lambda m, c: m.add_argument(c, f"k=2 * {m.text_of(c.args[0])}"),
            "f(a + b, k=2 * (a + b))",
        ),
        (
            "f(a + b)",
            lambda m, c: m.lines_before(m.statement_of(c), f"n = {m.text_of(c.args[0])}.size"),
            "n = (a + b).size\nf(a + b)",
        ),
    ],
)
def test_wraps_and_arguments(before, edit, after):
    assert edited(before, edit) == after


LOOP = '''\
#!/usr/bin/env python
# The loop.
for x in xs:
  # Why.
  y = f("""
  text""",
        x)  # How.

  if y:
    z = y
  done()
'''


def first_two(module):
    return module.tree.root.body[0].body[:2]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("edit", "after"),
    [
        (
            lambda m, _: m.move_statements(first_two(m), before=m.tree.root.body[0]),
            '# Why.\ny = f("""\n  text""",\n      x)  # How.\n\nif y:\n  z = y\n'
            "# The loop.\nfor x in xs:\n  done()\n",
        ),
        (
            lambda m, _: m.wrap_statements(first_two(m), "try:", "finally:\n    end()"),
            '# The loop.\nfor x in xs:\n  try:\n    # Why.\n    y = f("""\n  text""",\n'
            "          x)  # How.\n\n    if y:\n      z = y\n  finally:\n    end()\n  done()\n",
        ),
        (
            lambda m, _: m.extract_statements(
                first_two(m), "def step(x):", "z = step(x)", m.tree.root.body[0], "return z"
            ),
            'def step(x):\n  # Why.\n  y = f("""\n  text""",\n        x)  # How.\n\n  if y:\n'
            "    z = y\n  return z\n\n\n# The loop.\nfor x in xs:\n  z = step(x)\n  done()\n",
        ),
    ],
    ids=["move", "wrap", "extract"],
)
def test_statements_keep_their_comments_and_strings(edit, after, newline):
    expected = f"#!/usr/bin/env python\n{after}".replace("\n", newline)
    assert edited(LOOP.replace("\n", newline), edit) == expected


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a\nif b:\n\tf()  # c", "f()  # c\na\nif b:\n\tpass"),
        ("a\nif b: f()\n", "f()\na\nif b: pass\n"),
        ("@d\ndef a(): pass\nf(); b\n", "f()\n@d\ndef a(): pass\nb\n"),
        ("a = '''\n# text'''\nf()\n", "f()\na = '''\n# text'''\n"),
    ],
)
def test_a_move_leaves_sound_code(before, after):
    def to_top(module, call):
        return module.move_statements([module.statement_of(call)], module.tree.root.body[0])

    assert edited(before, to_top) == after


def test_edits_inside_wrapped_statements_still_apply():
    def edit(module, call):
        wrapped = module.wrap_statements([module.statement_of(call)], "with t:")
        return wrapped, module.replace(call.func, "g")

    assert edited("if a:\n\tf()\nb", edit) == "if a:\n\twith t:\n\t\tg()\nb"


def test_a_statement_that_shares_its_line_is_not_wrapped():
    with pytest.raises(ValueError, match="share a line"):
        edited("a; f()", lambda m, call: m.wrap_statements([m.statement_of(call)], "with t:"))


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize("has_last_end", [True, False])
@pytest.mark.parametrize("kept", ["a", "b", "c"])
def test_one_fix_removes_any_lines(kept, end, has_last_end):
    def others(module, _):
        return [module.remove_statement(it) for it in module.tree.root.body if it.value.id != kept]

    assert edited(end.join("abc") + end * has_last_end, others) == kept + end * has_last_end


def test_fixes_that_wrap_the_same_text_nest():
    source = read_source("a.py", b"f(x)")
    module = IndexedDocument(source, parse(source.text))
    (argument,) = module.calls_named("f")[0].args
    wraps = [module.wrap(argument, *ends) for ends in (("g(", ", 1)"), ("[", "]"), ("h(", ", 1)"))]
    edits = edits_by_file([module.safe((0, 0), "", fix) for fix in wraps])
    assert source.render(edits["a.py"]) == b"f(g([h(x, 1)], 1))"
