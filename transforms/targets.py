"""Where the rules lie, and each target's stages."""

from tfcodemod.rule.target import Stage, Target

# The folders of rules, each with the group that selects them. Their changes are best read in this
# order, and the rules for the whole project run in it.
GROUPS = {
    "python/language": "python",
    "python/libraries": "python",
    "normalise": "tf1",
    "compat/tensorflow": "tf1",
    "core": "core",
    "compat/keras": "keras",
    "compat/libraries": "libraries",
    "compat/copying": "libraries",
    "dependencies": "dependencies",
}

# Old spellings to one canonical form, for every target.
NORMALISE = (
    Stage("python", ("python/",)),
    Stage("names", ("removed-name", "private-name", "early-call")),
    Stage("forms", ("normalise/",)),
)
COMPAT = Stage("compat", ("core/", "compat/", "dependencies/"))

# The first is the default.
TARGETS = {
    "compat": Target("Keras 2 and tf.compat.v1", (*NORMALISE, COMPAT), packages=("tf-keras",)),
}
