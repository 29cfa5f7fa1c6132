"""Each target's stages."""

from tfcodemod.rule.target import Stage, Target

# Old spellings to one canonical form, for every target.
NORMALISE = (
    Stage("python", ("python",)),
    Stage("names", ("removed-name", "private-name", "early-call")),
    Stage("arguments", ("argument-order", "changed-arguments")),
)
COMPAT = Stage("compat", ("tf1", "core", "keras", "libraries", "dependencies"))

# The first is the default.
TARGETS = {
    "compat": Target("Keras 2 and tf.compat.v1", (*NORMALISE, COMPAT), packages=("tf-keras",)),
}
