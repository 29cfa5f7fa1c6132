import ast
from collections.abc import Iterator

from tfcodemod.analysis.project.sign import Sign
from tfcodemod.api import Call, Finding, Fix, Kind, Module, rule

from .._respelling import short
from .._tables import changed_calls, changes, renames
from ._signatures import as_keywords, with_cells_in_each_home

_RENAMED = with_cells_in_each_home(changes("keywords"))
_RESHAPES = {"tensorflow.reshape", "keras.backend.reshape"}
_BY_POSITION = changed_calls("positions", "name_positions")


@rule("changed-arguments", calls={*_RENAMED, *changes("refused")})
def rename_old_keywords(call: Call, module: Module) -> Iterator[Finding]:
    """An argument that TensorFlow has renamed, moved or dropped is passed as it is taken today.

    This covers what `compat.v1` does not keep: the keywords from before 1.0, and positions that a
    newer parameter has taken. One number as the shape of a `reshape` becomes a list.
    """
    if module.is_guarded(call.node):
        return
    renamed = _RENAMED.get(call.name, {})
    refused = changes("refused").get(call.name, {})
    for keyword in call.node.keywords:
        said = f"{short(call.name)} no longer takes `{keyword.arg}`"
        if keyword.arg in refused:
            yield module.manual(keyword, f"{said}. {refused[keyword.arg]}")
        elif new := renamed.get(keyword.arg):
            if not call.keyword(new) or new in renamed:
                edit = module.rename_keyword(keyword, new)
                yield module.safe(keyword, f"{said}: it is `{new}`", edit)
        elif keyword.arg in renamed and (keyword.arg != "name" or _has_tag(call)):
            fix = module.remove_argument(call.node, keyword)
            yield module.safe(keyword, f"{said}, which changed no result", fix)


def _has_tag(call: Call) -> bool:
    """An old summary took both a tag and a name for its op. Today's name is the tag."""
    return bool(call.argument(0, "tag") or call.keyword("tags"))


@rename_old_keywords.also(calls=_BY_POSITION)
def name_moved_arguments(call: Call, module: Module) -> Iterator[Finding]:
    if call.name not in _BY_POSITION or not (module.era.is_tf1 or call.name in renames()):
        return
    fix = _moved(call, module)
    if fix and not module.is_guarded(call.node):
        message = f"other parameters of {short(call.name)} now have these positions"
        yield module.safe(call.node.args[-1], message, fix)


@rename_old_keywords.also(methods={"add_update"})
def drop_the_inputs_of_an_update(call: Call, module: Module) -> Iterator[Finding]:
    inputs = call.keyword("inputs") or call.argument(1)
    is_layers = module.facts.program_signs & (Sign.KERAS | Sign.HIDDEN_KERAS)
    if inputs and is_layers and not module.inference.modules_that("define", "add_update"):
        message = "`add_update` no longer takes `inputs`: it uses those of the running call"
        yield module.safe(inputs, message, module.remove_argument(call.node, inputs))


@rename_old_keywords.also(calls=_RESHAPES)
def list_the_one_size(call: Call, module: Module) -> Iterator[Finding]:
    shape = call.argument(1, "shape") if call.name in _RESHAPES else None
    if shape and module.kinds_of(shape) == {Kind.INT}:
        message = "`reshape` no longer takes one number for a shape"
        yield module.safe(shape, message, module.wrap(shape, "[", "]"))


def _moved(call: Call, module: Module) -> Fix | None:
    if row := changes("positions").get(call.name):
        return as_keywords(call, row[0], row[1:], module)
    position = changes("name_positions")[call.name]
    argument = call.argument(position)
    if argument is None or not _is_name(argument, module):
        return None
    return as_keywords(call, position, ["name"], module)


def _is_name(argument: ast.expr, module: Module) -> bool:
    is_called_so = module.text_of(argument).endswith(("name", "scope"))
    return is_called_so or module.kind_of(argument) is Kind.STRING
