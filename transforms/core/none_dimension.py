import ast
import re
from collections.abc import Iterator

from tfcodemod.analysis.values import containers
from tfcodemod.analysis.values.kinds import Values
from tfcodemod.analysis.values.site import Site
from tfcodemod.api import Finding, Kind, Module, rule
from tfcodemod.names.dotted import is_under, last_part

from ._tensor_evidence import parents_of_uses

_KEEPS_BATCH = re.compile(
    r"keras\.layers\.Layer$|tensorflow\.(layers\.\w+|contrib\.(layers|slim)\.(conv2d|flatten"
    r"|fully_connected)|nn\.(relu|elu|conv2d|max_pool|avg_pool|softmax|dropout|bias_add)"
    r"|(nn\.|math\.)?(sigmoid|tanh)|identity|cast)$"
)
_TAKES_A_SIZE = re.compile(r"reshape|zeros|ones|fill|tile|range|constant|\w*(normal|uniform)")
_NEEDS_A_NUMBER = {"builtins.int", "builtins.float", "builtins.range", "builtins.xrange"}
_LONGEST_CHAIN = 30


@rule("none-dimension", nodes={ast.Subscript})
def point_to_the_dynamic_shape(node: ast.Subscript, module: Module) -> Iterator[Finding]:
    """A dimension that is `None` while the graph is built cannot be used as a number.

    `tf.shape(x)[0]` gives its size when the graph runs. That is a tensor, so the code that uses
    it may have to change as well.
    """
    tensor, is_listed = _shaped(node.value)
    if tensor is None or isinstance(node.slice, ast.Slice):
        return
    index = module.literal_of(node.slice)
    if not isinstance(index, int) or not _is_used_as_a_number(module, node, is_listed):
        return
    if _is_none_at(module, module.values_of(tensor), index, _LONGEST_CHAIN):
        dynamic = f"tf.shape({module.code(tensor).strip('`')})[{index}]"
        message = f"this dimension is `None` until the graph runs: use `{dynamic}`"
        yield module.manual(node, message, evidence=module.describe(tensor))


def _shaped(shape: ast.expr) -> tuple[ast.expr | None, bool]:
    """The tensor that this is the static shape of, and whether it is a list of plain numbers."""
    match shape:
        case ast.Attribute(tensor, "shape") | ast.Call(ast.Attribute(tensor, "get_shape")):
            return tensor, False
        case ast.Call(ast.Attribute(inner, "as_list")):
            return _shaped(inner)[0], True
    return None, False


def _is_used_as_a_number(module: Module, node: ast.expr, is_plain: bool) -> bool:
    parent = module.parent(node)
    if isinstance(parent, ast.Attribute) and parent.attr == "value":
        return _is_used_as_a_number(module, parent, True)
    parents = [parent for _, parent in parents_of_uses(module, node)]
    if any(isinstance(p, ast.Compare | ast.BoolOp | ast.If | ast.IfExp) for p in parents):
        return False  # the code has thought of None
    for parent in parents:
        if isinstance(parent, ast.BinOp):
            is_text = Kind.STRING in module.kinds_of(parent.left)
            # Arithmetic on an unknown Dimension gives another, and fails only later.
            if not is_text and (is_plain or _is_used_as_a_number(module, parent, False)):
                return True
        elif parent and _takes_a_number(module, parent):
            return True
    return False


def _takes_a_number(module: Module, node: ast.AST) -> bool:
    call: ast.AST | None = node
    while isinstance(call, ast.List | ast.Tuple | ast.keyword):
        call = module.parent(call)
    if not isinstance(call, ast.Call):
        return False
    name = module.name_of(call.func)
    if is_under(name, "tensorflow"):
        return bool(_TAKES_A_SIZE.fullmatch(last_part(name)))
    return name in _NEEDS_A_NUMBER or getattr(call.func, "attr", "") == "zero_state"


def _is_none_at(module: Module, tensors: Values, index: int, steps: int) -> bool:
    sites = [module.inference.site_of(value) for value in tensors]
    if not steps or len({site.ref if site else None for site in sites}) != 1 or not sites[0]:
        return False
    site, maker = sites[0], next(iter(tensors)).name
    if maker == "tensorflow.placeholder":
        return _item_is_none(site, site.argument(1, "shape"), index)
    if last_part(maker) == "Input" and set(site.keywords) <= {"shape", "name", "dtype"}:
        if len(site.positional) > 1:
            return False
        return index == 0 or _item_is_none(site, site.argument(0, "shape"), index - (index > 0))
    if index == 0 and _KEEPS_BATCH.match(maker):
        return _is_none_at(module, site.argument(0, "inputs"), 0, steps - 1)
    return False


def _item_is_none(site: Site, shapes: Values, index: int) -> bool:
    parts = containers.parts_of(site.inference, next(iter(shapes))) if len(shapes) == 1 else None
    if not parts or not -len(parts) <= index < len(parts):
        return False
    item = site.inference.values(parts[index])
    return {value.kind for value in item} == {Kind.NONE}
