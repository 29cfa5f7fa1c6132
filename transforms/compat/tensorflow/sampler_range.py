import ast
from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Module, rule


@rule(
    "sampler-range",
    calls={f"tensorflow.{home}.fixed_unigram_candidate_sampler" for home in ("nn", "random")},
)
def pass_classes_in_range(call: Call, module: Module) -> Iterator[Finding]:
    """The unigram sampler now refuses a true class beyond its `range_max`.

    Where only the samples are used, which do not depend on the true classes, it gets zeros.
    """
    classes = call.argument(0, "true_classes")
    if not classes or not module.era.is_tf1:
        return
    if isinstance(classes, ast.Call) and module.call(classes).name == "tensorflow.zeros_like":
        return
    match module.parent(call.node):
        case ast.Assign([ast.Tuple([_, ast.Name("_"), _])]):
            zeros, fix = module.spell("tensorflow.zeros_like", call.node)
            message = "a true class beyond `range_max` is now an error, though it is not used"
            yield module.safe(classes, message, module.wrap(classes, f"{zeros}(", ")"), fix)
