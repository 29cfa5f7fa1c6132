"""Where an expression needs parentheses to stay one expression."""

import ast
import re
from collections.abc import Mapping
from functools import lru_cache

from tfcodemod.errors import FileError
from tfcodemod.syntax.host import host_parse
from tfcodemod.syntax.lines import Lines
from tfcodemod.syntax.tree import Tree

# From the loosest to the tightest, as in the language reference.
_LEVELS = """NamedExpr Yield,YieldFrom Tuple Lambda IfExp Or And Not Compare BitOr BitXor BitAnd
LShift,RShift Add,Sub Mult,MatMult,Div,FloorDiv,Mod UAdd,USub,Invert Pow Await int primary"""
_LEVEL = {name: rank for rank, names in enumerate(_LEVELS.split()) for name in names.split(",")}
PRIMARY = _LEVEL["primary"]
# New text is read as an expression, as arguments, as statements, or as the head of a block.
_SURROUNDINGS = (("[", "\n]"), ("f(", "\n)"), ("", ""), ("", " pass"))
_OPENS = re.compile(r"(?:^|[,(\[{\n]|(?<![=!<>])=)\Z")
_HOLE = "_tfcodemod_hole_"


def level_of(node: ast.expr, tree: Tree) -> int:
    """How tightly the text of a node holds together, without parentheses around it."""
    if isinstance(node, ast.Tuple):
        is_bare = node.elts and tree.outer_span(node.elts[0])[0] == tree.start(node)
        return _LEVEL["Tuple"] if is_bare else PRIMARY
    if isinstance(node, ast.Constant) and type(node.value) is int:
        return _LEVEL["int"]  # `1.real` is no attribute.
    return _LEVEL.get(type(getattr(node, "op", node)).__name__, PRIMARY)


def level_needed(node: ast.AST, parent: ast.AST) -> int:
    """The loosest expression that can stand in the place of `node`."""
    own = _LEVEL.get(type(getattr(parent, "op", parent)).__name__, PRIMARY)
    match parent:
        case ast.Attribute():
            return PRIMARY
        case ast.Call(first) | ast.Subscript(first) | ast.Await(first) if first is node:
            return _LEVEL["int"]
        case ast.BinOp(left, ast.Pow()):
            return own + 1 if left is node else _LEVEL["USub"]
        case ast.BinOp(left):
            return own + (left is not node)
        case ast.UnaryOp():
            return own
        case ast.BoolOp() | ast.Compare():
            return own + 1
        case ast.IfExp(orelse=last) if last is not node:
            return _LEVEL["Or"]
        case ast.comprehension(target) if target is not node:
            return _LEVEL["Or"]
        case ast.Starred():
            return _LEVEL["BitOr"]
        case ast.FormattedValue():
            return _LEVEL["IfExp"]
        case ast.Expr() | ast.Assign() | ast.AugAssign() | ast.AnnAssign():
            return _LEVEL["Yield"]
        case ast.Subscript() | ast.Return() | ast.Yield() | ast.For() | ast.comprehension():
            return _LEVEL["Tuple"]
    return _LEVEL["Lambda"]


def fitted(pieces: list[str], levels: Mapping[int, int]) -> tuple[set[int], int]:
    """Reads new text, in which the pieces that `levels` numbers are expressions of that level.

    Gives the pieces that need parentheses, and the level of the whole.
    """
    skeleton = "".join(f" {_HOLE}{n} " if n in levels else text for n, text in enumerate(pieces))
    needed, level = _read(skeleton.strip())
    loose = {number for number, least in needed.items() if levels.get(number, PRIMARY) < least}
    is_one_piece = level < 0
    return loose, levels[next(iter(needed))] if is_one_piece else level


@lru_cache(maxsize=1024)
def _read(skeleton: str) -> tuple[dict[int, int], int]:
    """The level that each hole needs, and that of the whole: -1 where it is just a hole.

    What is no single expression counts as primary: its writer has to know where it fits.
    """
    for opening, closing in _SURROUNDINGS:
        text = opening + skeleton + closing
        try:
            tree = Tree(text, host_parse(text), Lines(text))
        except FileError:
            continue
        needed = {
            int(node.id.removeprefix(_HOLE)): 0
            if is_grouped(node, tree)
            else level_needed(node, up)
            for node, up in tree.parents.items()
            if isinstance(node, ast.Name) and node.id.startswith(_HOLE)
        }
        match tree.root.body:
            case [ast.Expr(ast.List([whole]))] if opening == "[" and not is_grouped(whole, tree):
                if isinstance(whole, ast.Name) and needed:
                    return dict.fromkeys(needed, 0), -1
                return needed, level_of(whole, tree)
            case [ast.Expr(ast.List([_, _, *_]))] if opening == "[":
                return needed, _LEVEL["Lambda"]  # A tuple as an operand, and else several items.
        return needed, PRIMARY
    return _needs_in_a_fragment(skeleton), PRIMARY


def _needs_in_a_fragment(skeleton: str) -> dict[int, int]:
    """Where the text does not parse, only a hole between delimiters goes without parentheses."""
    needed = {}
    for hole in re.finditer(rf" *{_HOLE}(\d+) *", skeleton):
        before, after = skeleton[: hole.start()], skeleton[hole.end() :]
        if not before.endswith((")", "]")):  # As in `f(x)-1`, where `-1` only looks like a quote.
            is_delimited = _OPENS.search(before) and after[:1] in ",)]}\n"
            needed[int(hole[1])] = _LEVEL["Lambda"] if is_delimited else PRIMARY
    return needed


def is_grouped(node: ast.AST, tree: Tree) -> bool:
    return tree.outer_span(node) != tree.lines.span(node)


def split_at_quotes(text: str, quotes: Mapping[str, int]) -> tuple[list[str], dict[int, int]]:
    """`text` in pieces for `fitted`. `quotes` has the level of code that may be in it."""
    found = sorted((quote for quote in quotes if quote and quote in text), key=len, reverse=True)
    if all(quotes[quote] == PRIMARY for quote in found):
        return [text], {}
    # Where one quote lies in a longer one, it is that one's own text.
    pieces = re.split(rf"(?<![\w.])({'|'.join(map(re.escape, found))})(?!\w)", text)
    levels = {n: quotes[pieces[n]] for n in range(1, len(pieces), 2)}
    return pieces, {
        number: level
        for number, level in levels.items()
        if level != PRIMARY and not _is_part_of_a_number(pieces, number)
    }


def _is_part_of_a_number(pieces: list[str], number: int) -> bool:
    return bool(pieces[number][-1].isdigit() and re.match(r"\.(?![^\W\d])", pieces[number + 1]))
