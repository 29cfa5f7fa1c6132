"""Definitions and uses by statement. Statements are named by their lines."""

import ast
import contextlib
import random

import pytest

from tfcodemod.analysis.flow.definitions import Definitions
from tfcodemod.syntax.parse import parse


def analysed(code):
    tree = parse(code)
    statements = {node.lineno: node for node in ast.walk(tree.root) if isinstance(node, ast.stmt)}
    return Definitions(tree), statements


def lines(nodes):
    return [node.lineno for node in nodes]


@pytest.mark.parametrize(
    ("code", "line", "expected"),
    [
        ("x = 1\nx = 2\ny = x\nuse(x, y)", 4, {"x": [2], "y": [3]}),
        ("x = 1\nif a:\n x = 2\nuse(x)", 4, {"x": [1, 3]}),
        ("x = 1\nif a:\n x = 2\nelif b:\n x = 3\nelse:\n x = 4\nuse(x)", 8, {"x": [3, 5, 7]}),
        ("x = 1\nif a:\n x = 2\nelif x:\n pass", 4, {"x": [1]}),
        ("def f(x):\n if x:\n  x = 2\n  return\n use(x)", 5, {"x": [1]}),
        ("x = 0\nfor i in a:\n use(x, i)\n x = 1\n x = 2", 3, {"x": [1, 5], "i": [2]}),
        ("x = 0\nwhile a:\n x = 1\n if b:\n  break\n x = 2\nuse(x)", 7, {"x": [1, 3, 6]}),
        ("x = 0\nfor i in a:\n x += 1", 3, {"x": [1, 3]}),
        ("x = 0\nwhile use(x):\n f(x := 1)", 2, {"x": [1, 3]}),
        ("x = 0\ntry:\n x = 1\n x = 2\nexcept E as e:\n use(x, e)", 6, {"x": [1, 3, 4], "e": [2]}),
        ("x = 0\ntry:\n x = 1\nexcept E:\n x = 2\nuse(x)", 6, {"x": [3, 5]}),
        ("import a.b\nfrom c import d as e\nwith a as w:\n use(w, e)", 4, {"w": [3], "e": [2]}),
        ("class A:\n n = 1\ndef f():\n pass\nuse(A, f, n)", 5, {"A": [1], "f": [3]}),
        ("x = 1\ndef f():\n use(x)\nx = 2", 3, {"x": [1, 4]}),
        ("x = 1\ndef f():\n global x\n x = 2\nuse(x)", 5, {"x": [1, 4]}),
        ("x = y = 1\nuse([x for x in a], lambda x: x + y)", 2, {"y": [1]}),
        ("x = 1\n[x for x in a]\nuse(x)", 3, {"x": [1]}),
        ("rows = []\nrows.append(1)\nrows[0] = 2\nuse(rows)", 4, {"rows": [1]}),
        ("x = 1\nmatch a:\n case [x]:\n  pass\nuse(x)", 5, {"x": [1, 2]}),
        ("x = 1\nif x:\n use(y)", 2, {"x": [1]}),
        ("x = 1\nprint x", 2, {"x": [1]}),
    ],
)
def test_what_a_statement_needs(code, line, expected):
    definitions, statements = analysed(code + "\n")
    needs = definitions.needs(statements[line])
    assert {name: lines(found) for name, found in needs.items()} == expected


def test_what_reads_a_statement():
    definitions, statements = analysed("x, y = f()\nuse(x)\nif a:\n x = y\nuse(x)\nx = 3\nuse(x)\n")
    assert lines(definitions.users(statements[1])) == [2, 4, 5]
    assert lines(definitions.reading(statements[1], "y")) == [4]
    assert lines(definitions.users(statements[4])) == [5]
    assert definitions.users(statements[2]) == []


def block(chance, depth, in_loop):
    """Lines in which LINE stands for the line's own number."""
    for _ in range(chance.randint(1, 3)):
        name = chance.choice("xy")
        simple = [f"{name} = LINE", f"saw(LINE, '{name}', {name})"] * 3
        simple += ["may_raise()", f"flip() and ({name} := LINE)", "if flip(): return"]
        simple += ["if flip(): break", "if flip(): continue"] * in_loop
        compound = [
            ["if flip():", "elif flip():", "else:"],
            ["if flip():"],
            ["while flip():"],
            ["for _ in range(flip() * 2):", "else:"],
            ["try:", "except KeyError:", "else:"],
            ["try:", "except KeyError:", "finally:"],
            ["try:", "finally:"],
        ]
        if not depth or chance.random() < 0.5:
            yield chance.choice(simple)
            continue
        for head in chance.choice(compound):
            yield head
            inner = in_loop or head.startswith(("while", "for"))
            yield from (f" {line}" for line in block(chance, depth - 1, inner))


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("seed", range(8))
def test_each_value_that_a_run_reads_comes_from_a_listed_statement(seed):
    chance, seen = random.Random(seed), set()

    def may_raise():
        if chance.random() < 0.5:
            raise KeyError

    names = {"flip": lambda: chance.random() < 0.5, "may_raise": may_raise}
    names["saw"] = lambda *read: seen.add(read)
    checked = 0
    for _ in range(25):
        body = ["x = y = LINE", *block(chance, 3, False)]
        text = ["def f():", *(f" {line}" for line in body)]
        code = "".join(f"{line.replace('LINE', str(n))}\n" for n, line in enumerate(text, 1))
        exec(code, names)
        seen.clear()
        for _ in range(40):
            with contextlib.suppress(KeyError):
                names["f"]()
        definitions, statements = analysed(code)
        for line, name, source in seen:
            assert source in lines(definitions.needs(statements[line])[name]), code
            assert line in lines(definitions.users(statements[source])), code
        checked += len(seen)
    assert checked > 25
