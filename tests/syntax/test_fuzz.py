"""Seeded properties, with the running Python as the oracle."""

import ast
import warnings

from hypothesis import example, given, settings
from hypothesis import strategies as st

from tfcodemod.errors import FileError
from tfcodemod.syntax.concrete import parse_concrete
from tfcodemod.syntax.lines import Lines
from tfcodemod.syntax.lower import lower
from tfcodemod.syntax.parse import parse

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)

ATOMS = ["a", "é", "match", "type", "1", "0x_f", "1e3", "'ü#'", '"""\n"""', "...", "None", "()"]
EXPRESSIONS = [
    *("$ + $", "-$", "$ ** $", "($)", "($, $)", "[$, *$]", " {$: $, **$}", "($ if $ else $)"),
    *("($).b", "f($, k=$)", "f($ for x in $)", "a[$:$, ::$]", "(lambda x, /, *, y=$: $)"),
    *("(x := $)", "($  # note\n)", "(not $)", "(await ($))", "[$ async for x in $ if $]"),
    *("f'{$}'", 'f"é{{{$!r:>{$}}}}"', "f'''\n{ $ = }\\n'''", "('x' rf'\\{$, $}' '')"),
]
STATEMENTS = [
    *("$", "x = y = $", "x: $ = $", "x += $", "print($); del a", "assert $, \\\n  $"),
    *("if $: a\nelse:\n\t$", "with ($ as a, $): b", "with $: b", "for x in $, $: a"),
    *("@$\nclass A($): pass", "match $:\n  case [a, 1] if $: b", "raise $ from $"),
    "try:\n  $\n # odd\n\nexcept $ as e:\n  pass",
]
SCRAPS = [
    *"()[]{}:;,.=*`@!#\\\n\t\f '\"é0",
    *("f'", "'''", "ur", "b", "print", "exec", "async", "await", "match", "case", "type", "with"),
    *("as", "lambda", "raise", "for", "in", "if", "def", ">>", "<>", "1L", "!r", "\n  ", "\\N"),
]


def filled(templates, operands):
    def fill(template):
        first, *rest = template.split("$")
        holes = st.tuples(*[operands] * len(rest))
        return holes.map(lambda found: first + "".join(map(str.__add__, found, rest)))

    return st.sampled_from(templates).flatmap(fill)


expressions = st.recursive(st.sampled_from(ATOMS), lambda it: filled(EXPRESSIONS, it), max_leaves=6)
programs = st.lists(filled(STATEMENTS, expressions), min_size=1, max_size=2).map("\n".join)
scraps = st.lists(st.sampled_from(SCRAPS), max_size=12).map("".join)


def host_tree(text):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return ast.parse(text)
        except SyntaxError:
            return None


@seeded
@given(programs)
def test_fissix_agrees_with_the_host(text):
    if expected := host_tree(text):
        assert str(parse_concrete(text)) == text
        lowered, parsed = lower(text, Lines(text)).root, parse(text).root
        assert ast.dump(lowered) == ast.dump(expected)
        assert ast.dump(lowered, include_attributes=True) == ast.dump(
            parsed, include_attributes=True
        )


@seeded
@given(expressions)
def test_operands_in_fields_are_where_they_are_written(expression):
    tree = parse(f"print 'é', f'''\n{{ {expression} }}'''")
    for node in ast.walk(tree.root.body[0].value.args[1]):
        if isinstance(node, ast.Name | ast.Call | ast.BinOp):
            again = parse(f"({tree.text_of(node)})").root.body[0].value
            assert ast.dump(again) == ast.dump(node).replace(
                "Store()", "Load()", type(node) is ast.Name
            )


@seeded
@given(st.tuples(st.sampled_from(["{}", "f'{}'", "f'{{{}}}'", "print {}"]), scraps))
@example(("{}", "print;"))
def test_any_text_is_parsed_or_refused(parts):
    text = parts[0].format(parts[1])
    try:
        tree = parse(text)
    except FileError as error:
        assert host_tree(text) is None
        assert 1 <= error.line <= text.count("\n") + 1
    else:
        assert str(parse_concrete(text)) == text
        assert all(text[comment.offset] == "#" for comment in tree.comments())
