"""What has to hold whichever Python runs the tests. `.ci/run` runs them on two."""

import ast
import builtins
import sys

import pytest

from tfcodemod.syntax.builtin_names import PYTHON3_BUILTINS, STANDARD_MODULES
from tfcodemod.syntax.parse import parse
from tfcodemod.syntax.python2.kinds import Old

BINDS = [Old.EXCEPT_COMMA]
CLASSES = [Old.EXCEPT_CLASSES]
UNCLEAR = [Old.EXCEPT_UNCLEAR]


@pytest.mark.parametrize(
    ("before", "handler", "kinds"),
    [
        ("", "except A, e: pass", BINDS),
        ("", "except (A), problem: pass", BINDS),
        ("x: int", "except A, e: pass", BINDS),
        ("from a import *", "except A, e: pass", BINDS),
        ("from a import *", "except A, why: log(why)", BINDS),
        ("why = ''", "except A, why: log(why)", BINDS),
        ("from a import error", "except (A, B), error: pass", BINDS),
        ("", "except A, (number, text): pass", [*BINDS, Old.EXCEPT_TARGET]),
        ("1L", "except KeyError, TypeError: pass", [Old.NUMBER, *BINDS]),
        ("", "except KeyError, TypeError: pass\nexcept A, e: pass", BINDS * 2),
        ("", "except KeyError, TypeError: pass", CLASSES),
        ("class failed(Exception): pass", "except A, failed: pass", CLASSES),
        ("from a import Busy", "except A, Busy: log(Busy)", CLASSES),
        ("from a import *", "except A, Busy: pass", CLASSES),
        ("import socket", "except A, socket.timeout: pass", CLASSES),
        ("from a import error", "except A, error: log(error)", UNCLEAR),
        ("from a import *", "except A, timeout: pass", UNCLEAR),
        ("kind = choose()", "except A, kind: raise kind()", UNCLEAR),
        ("", "except A, self.error: pass", UNCLEAR),
        ("f'{a}'", "except KeyError, TypeError: pass", []),
        ("", "except A, B, c: pass", []),
        ("", "except A,: pass", []),
        ("", "except A, b(): pass", []),
        ("", "except* A, b: pass", []),
        ("", "except (A, e): pass", []),
        ("", "except ((A), e): pass", []),
    ],
)
def test_the_text_decides_what_a_comma_after_except_means(before, handler, kinds):
    tree = parse(f"{before}\ntry: pass\n{handler}\n")
    assert [old.kind for old in tree.old_syntax] == kinds
    binds = Old.EXCEPT_COMMA in kinds
    assert bool(tree.python2_syntax) is binds
    assert bool(tree.root.body[-1].handlers[0].name) is binds


@pytest.mark.parametrize("text", ["t'{a}'", "try: a\nexcept A, B, C: b", "class A[T]: b", "a[*b]"])
def test_new_syntax_is_a_sign_of_python3(text):
    assert parse(text).python3_only


def shape(node):
    children = (c for c in ast.iter_child_nodes(node) if not isinstance(c, ast.expr_context))
    inside = " ".join(sorted(map(shape, children)))
    return getattr(node, "id", type(node).__name__ + (f"({inside})" if inside else ""))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "t'a{b:{c}}' t'{f'{d}'}'",
            "Expr(TemplateStr(Constant Interpolation(JoinedStr(FormattedValue(c)) b) "
            "Interpolation(JoinedStr(FormattedValue(d)))))",
        ),
        ("try: a\nexcept* B, C: d", "TryStar(ExceptHandler(Expr(d) Tuple(B C)) Expr(a))"),
        ("type A[T: b = c, *U] = d", "TypeAlias(A TypeVar(b c) TypeVarTuple d)"),
        ("async def f[**P](): a", "AsyncFunctionDef(Expr(a) ParamSpec arguments)"),
        ("a[*b]", "Expr(Subscript(Tuple(Starred(b)) a))"),
        ("a[c, *b]", "Expr(Subscript(Tuple(Starred(b) c) a))"),
    ],
)
def test_new_syntax_has_the_nodes_of_the_newest_python(text, expected):
    tree = parse(text)
    assert shape(tree.root.body[0]) == expected
    assert tree.text_of(tree.root.body[0]) == text


def test_our_lists_of_names_hold_on_this_python():
    assert {name for name in dir(builtins) if name[0].isalpha()} <= PYTHON3_BUILTINS
    assert sys.stdlib_module_names >= STANDARD_MODULES
