import ast
import re
from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Module, rule, use_support
from tfcodemod.names.dotted import last_part

from .._arguments import given
from .._classes import attribute_of_self

_RANDOM = re.compile(r"get$|.*(normal|uniform|orthogonal|scaling)", re.IGNORECASE)
_MESSAGE = "an initializer now gives the same values each time that it is used"


@rule("shared-initializer", calls={"keras.initializers"})
def draw_anew_each_time(call: Call, module: Module) -> Iterator[Finding]:
    """In TensorFlow 1, an initializer that serves several weights gave each its own values."""
    if not (module.era.is_tf1 and _RANDOM.match(last_part(call.name))) or given(call, "seed"):
        return
    if not _is_used_again(call.node, module):
        return
    if module.is_modern:
        yield module.remark(call.node, _MESSAGE)
    else:
        text, fix = use_support(module, "keras_layers.Fresh", call.node)
        yield module.safe(call.node, _MESSAGE, module.pass_to(call.node, text), fix)


def _is_used_again(node: ast.Call, module: Module) -> bool:
    match module.parent(node):
        case ast.Assign([ast.Name(name)]) as statement:
            uses: list[ast.expr] = [*module.definitions.reading(statement, name)]
            if any(module.scope_of(it) is not module.scope_of(node) for it in uses):
                return True
        case ast.Assign([target]) if name := attribute_of_self(target):
            uses = [it for it in module.attributes_named(name) if _draws(it, module)]
        case parent:
            return isinstance(parent, ast.arguments)
    loops = (it for use in uses for it in module.ancestors(use) if isinstance(it, ast.For))
    return len(uses) > 1 or any(loops)


def _draws(node: ast.Attribute, module: Module) -> bool:
    parent = module.parent(node)
    is_saved = isinstance(parent, ast.Call) and module.name_of(parent.func).endswith("serialize")
    return isinstance(node.ctx, ast.Load) and not is_saved
