import ast
from collections.abc import Iterator

from tfcodemod.analysis.values.kinds import Value
from tfcodemod.api import Call, Finding, Kind, Module, rule

from .._classes import is_layer_class
from .._origin import family_of
from .._spelling import spelled


@rule("both-ways", nodes={ast.ClassDef})
def register_the_cell(class_: ast.ClassDef, module: Module) -> Iterator[Finding]:
    """A cell of the program's own that a `Bidirectional` holds is registered with Keras.

    Keras 3 copies it by the name of its class. Any other own layer in there stops the program.
    """
    if "Bidirectional" not in family_of(module).words or not is_layer_class(module, class_):
        return
    if any("register_keras_serializable" in module.text_of(it) for it in class_.decorator_list):
        return
    for site in family_of(module).sites("Bidirectional", module):
        inner = filter(None, map(module.inference.site_of, site.argument(0, "layer")))
        cells = (it for one in inner if one.name.endswith(".RNN") for it in one.argument(0, "cell"))
        if any(_is_of(class_, it, module) for it in cells):
            text, fix = spelled(module, "keras.saving.register_keras_serializable", class_)
            line = module.lines_before(class_, f"@{text}()")
            yield module.safe(class_.bases[0], "Keras 3 finds this class only by name", line, fix)
            return


def _is_of(class_: ast.ClassDef, value: Value, module: Module) -> bool:
    at = value.at if value.kind is Kind.INSTANCE else None
    return bool(
        at and at.path == module.path and module.inference.class_(at)["name"] == class_.name
    )


@register_the_cell.also(calls={"keras.layers.Bidirectional", "tf_legacy.keras_masks.Bidirectional"})
def stop_at_other_layers(call: Call, module: Module) -> Iterator[Finding]:
    layer = call.argument(0, "layer")
    if layer and Kind.INSTANCE in module.kinds_of(layer):
        advice = "Run a second one on the reversed steps"
        yield module.manual(layer, f"Keras 3 runs no such layer both ways. {advice}")
