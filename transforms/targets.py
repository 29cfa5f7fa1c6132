"""Where the rules lie, and each target's stages."""

from tfcodemod.analysis.project.facts import Era
from tfcodemod.analysis.project.sign import Sign
from tfcodemod.rule.target import Conversion, Stage, Target

# The folders of rules, each with the group that selects them. Their changes are best read in this
# order, and the rules for the whole project run in it.
GROUPS = {
    "python/language": "python",
    "python/libraries": "python",
    "normalise": "tf1",
    "normalise/arguments": "tf1",
    "compat/tensorflow": "tf1",
    "core": "core",
    "core/datasets": "core",
    "core/graph_files": "core",
    "compat/keras": "keras",
    "compat/libraries": "libraries",
    "compat/copying": "libraries",
    "dependencies": "dependencies",
    "conversion": "conversion",
    # These are loaded only for their conversion.
    "keras3/addons": "keras3",
    "keras3/training": "keras3",
    "keras3/optimizers": "keras3",
    "keras3/saving": "keras3",
    "keras3/names": "keras3",
    "keras3/operations": "keras3",
    "keras3/layers": "keras3",
    "keras3/initializers": "keras3",
    "keras3/gate": "keras3",
    "native/preparing": "native",
    "native": "native",
}

# Old spellings to one canonical form, for every target.
NORMALISE = (
    Stage("python", ("python/",)),
    Stage("names", ("removed-name", "private-name", "early-call")),
    Stage("forms", ("normalise/",)),
    Stage("order", ("argument-order",)),
)
COMPAT = (*NORMALISE, Stage("compat", ("core/", "compat/", "dependencies/", "conversion/")))
# The rules that bring the rest of the project in line with the programs that were converted.
AFTER_CONVERSIONS = Stage("tidy", ("support-files", "conversion/"))


def _is_on_keras_2(era: Era, signs: Sign) -> bool:
    is_old = era.is_tf1 or era is Era.TF2_KERAS2 or signs & Sign.TF_KERAS
    return bool(is_old and signs & Sign.KERAS)


def _is_on_compat_v1(era: Era, signs: Sign) -> bool:
    is_old = era.is_tf1 or signs & (Sign.DISABLES_EAGER | Sign.V1_ALIAS)
    return bool(is_old and signs & Sign.TENSORFLOW and (signs & Sign.GRAPH or ~signs & Sign.KERAS))


KERAS3 = Conversion(
    "keras3",
    "plain Keras 3",
    _is_on_keras_2,
    stages=(
        Stage(
            "training",
            ("keras3/addons/", "keras3/training/", "keras3/optimizers/", "keras3/saving/"),
        ),
        Stage("names", ("keras3/names/",)),
        Stage("operations", ("keras3/operations/",)),
        Stage("layers", ("keras3/layers/", "keras3/initializers/")),
        Stage("gate", ("keras3/gate/",)),
    ),
    has_backends=True,
)

NATIVE = Conversion(
    "native",
    "native TensorFlow 2",
    _is_on_compat_v1,
    stages=(
        Stage("inputs", ("lazy-property", "named-inputs", "optional-update", "plain-variables")),
        Stage("callers", ("given-inputs", "passed-run")),
        Stage("runs", ("native/preparing/",)),
        Stage("native", ("native/",)),
    ),
)

# The first is the default.
TARGETS = {
    "compat": Target("Keras 2 and tf.compat.v1", COMPAT, ("tf-keras",)),
    "keras3": Target("Keras programs go on to plain Keras 3", COMPAT, ("tf-keras",), (KERAS3,)),
    "native": Target(
        "graph programs go on to tf.function as well", COMPAT, ("tf-keras",), (KERAS3, NATIVE)
    ),
}
