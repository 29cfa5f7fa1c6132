"""The signs of a module's age. `knowledge` says which uses give each."""

from enum import IntFlag, auto
from functools import cache


class Sign(IntFlag):
    TENSORFLOW = auto()  # imports TensorFlow or Keras
    TF1_NAME = auto()  # a name, keyword or method that plain `tensorflow` has lost
    LEFTOVER = auto()  # tf.contrib and the like, which tf_upgrade_v2 leaves as well
    OLD_STYLE = auto()  # seldom written since TensorFlow 1, though a line of set-up allows it
    V1_ALIAS = auto()  # imports tensorflow.compat.v1 in place of tensorflow
    EXPLICIT_V1 = auto()  # spells compat.v1 out, where it needs it
    TF2_NAME = auto()
    GRAPH = auto()  # sessions, placeholders, variable scopes
    DEFAULT_GRAPH = auto()  # builds in the default graph, which eager mode refuses
    OWN_GRAPH = auto()
    EAGER = auto()  # takes eager mode for granted
    ENABLES_EAGER = auto()
    ENABLES_EAGER_ON_IMPORT = auto()
    DISABLES_EAGER = auto()
    DISABLES_V2 = auto()
    KERAS = auto()
    HIDDEN_KERAS = auto()  # what Keras 2 implements: tf.layers, the RNN cells, Estimator
    KERAS2 = auto()  # fails on Keras 3
    KERAS2_STYLE = auto()  # Keras 3 takes it, but nobody writes it for Keras 3
    KERAS3 = auto()
    STANDALONE_KERAS = auto()  # imports plain `keras`
    LATE_KERAS = auto()  # written as people have since Keras 2.3 and TensorFlow 2.0
    SETS_LEGACY_KERAS = auto()
    MERGES_SUMMARIES = auto()
    TF0_NAME = auto()  # a name that went with TensorFlow 1.0
    BESIDE_TF2 = auto()  # it uses Keras, and a TensorFlow 2 program imports it
    INHERITED = auto()  # only TensorFlow 1 programs import it
    AMBIGUOUS = auto()  # runs on TensorFlow 1 and 2 alike, and computes something else
    MAKES_MODELS = auto()  # with a Keras that it does not choose itself
    KERAS3_STYLE = auto()  # the last Keras 2 took it, but few wrote it for that
    PYTHON2 = auto()
    TF_KERAS = auto()  # imports `tf_keras`
    CONVERTED = auto()  # by one of our conversions

    # Those of `Flag` take several times as long, and linking a project takes millions.
    def __and__(self, other: int) -> "Sign":
        return _sign(int.__and__(self, other))

    def __or__(self, other: int) -> "Sign":
        return _sign(int.__or__(self, other))


_sign = cache(Sign)
NO_SIGN = Sign(0)
NEW_NAMES = Sign.TF2_NAME | Sign.KERAS3
