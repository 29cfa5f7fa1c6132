import os
import subprocess
import sys

import pytest

from tfcodemod.syntax.concrete import parse_concrete
from tfcodemod.syntax.grammar import grammar

STOCK_CODE = """\
# first
import a.b as c

@d.e(1)
class F(G, metaclass=H):
    # inside

    async def f(self, a: int = 1, *b, c, **d) -> None:
        with a as b, (c):
            await x[1:2, ...].y(*z, k=[i for i in j if i])
        # after
    print >>f, {1: 'a' "b", **c}, lambda x=1: -x
try: pass
except (A, B), e: raise
"""


def shape(node):
    if node.children:
        return node.type, [shape(child) for child in node.children]
    return node.type, node.value, node.prefix, node.lineno, node.column


def test_stock_symbols_and_shapes_are_kept():
    from fissix import pygram, pytree
    from fissix.pgen2.driver import Driver

    assert pygram.python_grammar.symbol2number.items() <= grammar().symbol2number.items()
    stock = Driver(pygram.python_grammar, pytree.convert).parse_string(STOCK_CODE)
    assert shape(parse_concrete(STOCK_CODE)) == shape(stock)


@pytest.mark.parametrize(
    "text",
    [
        "match old(1):\n  case A(b=[1, *c]) | {'d': -1, **e} as f if g: pass",
        "match = re.match(case, type)\nmatch[old(1)]: int",
        "with (a as b, old(1) as c,): pass",
        "with (old(1)) as b: pass",
        "@a[0].b\ndef f(a, /, b=old(1)): pass",
        "x: int = 1, old(1)",
        "for x in *a, *old(1): {y := 1}",
        "f'{a:{old(1)}}'",
    ],
)
def test_patterns_match_inside_new_syntax(text):
    from fissix.patcomp import compile_pattern

    pattern = compile_pattern("power< 'old' trailer< '(' any ')' > >")
    root = parse_concrete(text)
    assert [str(node).strip() for node in root.pre_order() if pattern.match(node)] == ["old(1)"]
    assert str(root) == text


def run(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, env={**os.environ, **environment}, text=True)


def test_no_cache_folder_is_needed(tmp_path):
    (tmp_path / "file").touch()
    code = (
        "import tfcodemod.syntax.concrete, fissix.pygram as p; print(p.python_symbols.file_input)"
    )
    assert run(code, XDG_CACHE_HOME=str(tmp_path / "file" / "cache")) == "256\n"


def test_current_code_does_not_load_fissix():
    code = (
        "import sys; from tfcodemod.syntax.parse import parse\n"
        "tree = parse('print((f\"{a}\"))'); tree.comments(); tree.python3_only\n"
        "tree.outer_span(tree.root.body[0].value.args[0]); print('fissix' in sys.modules)"
    )
    assert run(code) == "False\n"
