from tf_legacy import estimator_setup  # noqa: F401  # isort: skip
import tensorflow_estimator as package
import tensorflow as tf
from tf_legacy import tf_estimator as whole
from tensorflow import placeholder
from tf_legacy import tf_estimator as estimator
from tf_legacy import tf_estimator
from tf_legacy.tf_estimator import (
    Estimator,  # the base class
    RunConfig as Config,
)
from tensorflow_estimator.python.estimator.api._v1.estimator.export import *
from tensorflow_estimator.python.estimator.api._v1.estimator.inputs import numpy_input_fn
from tensorflow_estimator.python.estimator import model_fn as model_fn_lib
from tensorflow_estimator.python.estimator.model_fn import EstimatorSpec
from tf_legacy.mode_keys import ModeKeys
from tensorflow.python.tpu import tpu_feed
from tf_legacy import tf_estimator as tf_estimator_
from tf_legacy import tf_estimator_v2
from tensorflow_estimator.python.estimator.tpu import tpu_config

short = tf_estimator_


def late():
    from tf_legacy import estimator_setup  # noqa: F401  # isort: skip
    from tensorflow_estimator.python.estimator.canned import head

    return head._Head.__name__


print(package.estimator.Estimator is whole.Estimator is estimator.Estimator is Estimator)
print(short.RunConfig is Config, model_fn_lib.EstimatorSpec is EstimatorSpec, ModeKeys.EVAL)
print(tf_estimator_v2.DNNClassifier is tf_estimator.DNNClassifier)
print(late(), PredictOutput.__name__, numpy_input_fn.__name__, tpu_config.TPUConfig().num_shards)
print(placeholder(tf.float32).op.type, tpu_feed.InfeedQueue.__name__)
