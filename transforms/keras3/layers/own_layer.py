import ast
import re
from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Module, Part, rule, use_support
from tfcodemod.names.dotted import last_part

from .._classes import (
    attribute_of_self,
    is_layer_class,
    is_super_call,
    keras_bases,
    makes_layer,
    method_around,
    methods_of,
    stores_in,
)
from .._origin import family_of
from .._spelling import spelled
from ..training._arguments import lines_at_start, with_parameter

_OF_A_WEIGHT = ("name", "shape", "dtype", "initializer", "regularizer", "trainable", "constraint")
_OF_A_LAYER = ("trainable", "name", "dtype")
_HAS_A_FORMULA = re.compile(r"Dense|\w*Conv|Embedding|\w*Pool|Activation|Flatten|Reshape|UpSampl")
_LISTS = ("trainable_weights", "_trainable_weights")


@rule("own-layer", nodes={ast.ClassDef})
def fit_the_new_base_class(class_: ast.ClassDef, module: Module) -> Iterator[Finding]:
    """A layer of the program's own names its arguments to Keras, and stops listing its weights.

    Keras 3 takes `compute_output_shape` at its word and skips `call`, which leaves inner layers
    without weights. Where that can matter, the layer is traced as before.
    """
    if not is_layer_class(module, class_):
        return
    methods = methods_of(class_)
    for node in ast.walk(methods["__init__"]) if "__init__" in methods else ():
        if isinstance(node, ast.Call) and is_super_call(node, "__init__") and node.args:
            yield from _to_the_base(node, class_, module)
    if shape := _with_a_stale_shape(class_, module):
        text, fix = spelled(module, "keras.Operation.compute_output_spec", class_)
        line = f"compute_output_spec = {text}  # Runs `call`, as Keras 2 did."
        message = "Keras 3 would not run `call` to find the output"
        yield module.safe(shape, message, module.lines_before(shape, line, ""), fix)
    if call := methods.get("call"):
        yield from _optional_training(call, module)
        yield from _with_the_first_mask(call, module)
        is_cell = re.search(r"\bstate_size( =|\(self)", module.text_of(class_))
        if is_cell and "build" not in methods and _has_layers(class_, module):
            text, fix = use_support(module, "keras_layers.build_by_a_step", class_)
            added = module.lines_before(call, f"build = {text}", "")
            yield module.safe(call, "Keras 3 would leave the cell's layers unbuilt", added, fix)
    if not (_takes_one_tensor(class_, module) or family_of(module).standalone):
        for name in methods.keys() & {"call", "compute_mask"}:
            yield from _without_idle_masks(methods[name], module)
    yield from _unlisted(class_, module)


@fit_the_new_base_class.also(methods={"add_weight", "add_variable"})
def name_the_arguments(call: Call, module: Module) -> Iterator[Finding]:
    found = method_around(module, call.node)
    bases = keras_bases(module, found[0]) if found else ()
    if not any(it.startswith("keras.") and "optimizers" not in it for it in bases):
        return
    first = call.argument(0)
    is_shape_first = first and (call.keyword("name") or isinstance(first, ast.Tuple | ast.List))
    names = _OF_A_WEIGHT[1:2] if is_shape_first else _OF_A_WEIGHT
    edits = _named(call.node.args, names, module)
    if call.method == "add_variable" and found and is_layer_class(module, found[0]):
        edits.append(module.rename_attribute(call.attribute, "add_weight"))
    for keyword in call.node.keywords:
        kind = module.name_of(keyword.value)
        if keyword.arg == "aggregation" and "VariableAggregation." in kind:
            edits.append(module.replace(keyword.value, f'"{last_part(kind).lower()}"'))
        elif keyword.arg == "experimental_autocast":
            edits.append(module.rename_keyword(keyword, "autocast"))
        elif keyword.arg in ("synchronization", "use_resource"):  # Keras 3 chooses these itself.
            edits.append(module.remove_argument(call.node, keyword))
    if len(call.node.args) > len(names):
        yield module.manual(call.node, "Keras 3 takes these in another order: name them")
    elif edits:
        yield module.safe(call.node.func, "Keras 3's `add_weight` takes other arguments", edits)


@fit_the_new_base_class.also(methods={"add_update"})
def update_at_once(call: Call, module: Module) -> Iterator[Finding]:
    """In TensorFlow 2 an assignment takes place where it stands."""
    match call.node.args:
        case [ast.Call(ast.Attribute(attr=name)) as update] if name.startswith("assign"):
            if call.is_discarded and not module.era.is_tf1:
                fix = module.replace(call.node, module.text_of(update))
                yield module.safe(call.node, "`add_update` is gone", fix)


def _named(arguments: list[ast.expr], names: tuple[str, ...], module: Module) -> list[Part]:
    return [
        module.wrap(module.tree.outer_span(node), f"{name}=", "")
        for node, name in zip(arguments, names, strict=False)
        if not isinstance(node, ast.Starred)
    ]


def _to_the_base(node: ast.Call, class_: ast.ClassDef, module: Module) -> Iterator[Finding]:
    bases = {module.name_of(base).rpartition(".")[2] for base in class_.bases}
    is_lone = len(node.args) == 1 and not isinstance(node.args[0], ast.Starred)
    is_idle = bases == {"Model"} and is_lone and not module.call(node).keyword("outputs")
    if is_idle or (bases <= {"Layer", "Model"} and ast.unparse(node.args[0]) == "self"):
        yield module.safe(
            node, "Keras 2 overlooked this", module.remove_argument(node, node.args[0])
        )
    elif bases == {"Layer"} and (edits := _named(node.args, _OF_A_LAYER, module)):
        if isinstance(node.args[0], ast.Name) and node.args[0].id != "trainable":
            yield module.manual(node, "the first argument of `Layer` was `trainable`: name it")
        else:
            yield module.safe(node, "`Layer` now takes only keywords", edits)


def _has_layers(class_: ast.ClassDef, module: Module) -> bool:
    return any(isinstance(it, ast.Call) and makes_layer(module, it) for it in ast.walk(class_))


def _with_a_stale_shape(class_: ast.ClassDef, module: Module) -> ast.FunctionDef | None:
    """The method whose output Keras 3 would take from a formula: its own, or its base's."""
    methods = methods_of(class_)
    if shape := methods.get("compute_output_shape"):
        return shape if _is_to_be_traced(class_, shape, module) else None
    bases = map(last_part, keras_bases(module, class_))
    return methods.get("call") if any(map(_HAS_A_FORMULA.match, bases)) else None


def _is_to_be_traced(class_: ast.ClassDef, shape: ast.FunctionDef, module: Module) -> bool:
    if _has_layers(class_, module):
        return True
    match shape.body[-1]:
        case ast.Return(ast.Name(name)) if name in [it.arg for it in shape.args.args]:
            if _takes_one_tensor(class_, module):
                return False
    return not family_of(module).standalone  # which took it at its word too


def _takes_one_tensor(class_: ast.ClassDef, module: Module) -> bool:
    """Only then can the shape of the input be that of the output."""
    call = methods_of(class_).get("call")
    if call is None or len(call.args.args) < 2:
        return False
    for use in module.variables_named(call.args.args[1].arg, call):
        match module.parent(use):
            case ast.Subscript(slice=ast.Constant()) | ast.Assign([ast.Tuple() | ast.List()]):
                return False
            case ast.For() | ast.comprehension() | ast.Starred():
                return False
    return True


def _optional_training(call: ast.FunctionDef, module: Module) -> Iterator[Finding]:
    """Keras 2 filled these in where the caller left them out."""
    required = call.args.args[: len(call.args.args) - len(call.args.defaults)]
    names = [it.arg for it in required]
    first = next((n for n, name in enumerate(names) if n > 1 and name in ("training", "mask")), 0)
    if first:
        edits = [
            module.insert(module.tree.end(it), " = None" if it.annotation else "=None")
            for it in required[first:]
        ]
        yield module.safe(required[first], "Keras 3 wants a default for this", edits)


def _with_the_first_mask(call: ast.FunctionDef, module: Module) -> Iterator[Finding]:
    """Among several tensors, `mask` was that of the first. Keras 3 names each after its tensor."""
    names = [it.arg for it in call.args.args[1:]]
    tensors = [it for it in names if it not in ("training", "mask")]
    is_read = "mask" in names and module.variables_named("mask", call)
    if is_read and len(tensors) > 1 and family_of(module).has_masks:
        name, message = f"{names[0]}_mask", "with several tensors, Keras 3 leaves `mask` out"
        if name in names or module.variables_named(name, call):
            yield module.manual(call.args.args[1], f"{message}, and fills `{name}`: take that")
        else:
            line = lines_at_start(call, module, f"mask = {name} if mask is None else mask")
            added = with_parameter(call, f"{name}=None", module)
            yield module.safe(call.args.args[1], message, line._replace(rank=line.rank - 1), added)


def _without_idle_masks(method: ast.FunctionDef, module: Module) -> Iterator[Finding]:
    tests = (module.parent(it) for it in module.variables_named("mask", method))
    is_tested = any(isinstance(it, ast.Compare | ast.If | ast.IfExp | ast.BoolOp) for it in tests)
    if is_tested and any(it.arg == "mask" for it in method.args.args):
        text, fix = spelled(module, "keras.tree.flatten", method)
        line = f"mask = mask if any(one is not None for one in {text}(mask)) else None"
        message = "several inputs without masks now get a list of `None`"
        yield module.safe(method.args.args[0], message, lines_at_start(method, module, line), fix)


def _unlisted(class_: ast.ClassDef, module: Module) -> Iterator[Finding]:
    """Keras 3 lists a layer's variables itself, in the order in which they are made."""
    stored = [name for name, _ in sorted(stores_in(class_), key=lambda it: it[1].lineno)]
    statements = sorted((it for it in ast.walk(class_) if _listed_by(it)), key=module.tree.start)
    names = [attribute_of_self(it) for statement in statements for it in _listed_by(statement)]
    made = [name for name in dict.fromkeys(stored) if name in names]
    for statement in statements:
        assert isinstance(statement, ast.stmt)
        if made == list(dict.fromkeys(names)):
            yield module.safe(
                statement, "Keras 3 lists them itself", module.remove_statement(statement)
            )
        else:
            yield module.manual(
                statement, "Keras 3 lists weights as they are made: make them in this order"
            )
    if family_of(module).standalone == (2, 2):
        for name, store in stores_in(class_):
            if name not in names and _is_tracked_now(store.value, module):
                yield module.manual(
                    store, "Keras 2.2 did not train or save this, and Keras 3 would"
                )


def _is_tracked_now(value: ast.expr, module: Module) -> bool:
    if not isinstance(value, ast.Call) or module.call(value).method == "add_weight":
        return False
    name = module.name_of(value.func)
    has_weights = makes_layer(module, value) and any(it in name for it in ("Dense", "Conv", "Norm"))
    return has_weights or name == "keras.Variable" or name.endswith("keras_ops.weight")


def _listed_by(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.Assign([target], ast.List(items)) | ast.AugAssign(target, _, ast.List(items)):
            return items if attribute_of_self(target) in _LISTS else []
        case ast.Expr(ast.Call(ast.Attribute(target, "append"), items)):
            return items if attribute_of_self(target) in _LISTS else []
    return []
