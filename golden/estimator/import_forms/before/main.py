import tensorflow_estimator as package
import tensorflow as tf
import tensorflow.estimator as whole
from tensorflow import estimator, placeholder
from tensorflow.compat.v1 import estimator as tf_estimator
from tensorflow.estimator import (
    Estimator,  # the base class
    RunConfig as Config,
)
from tensorflow.estimator.export import *
from tensorflow.estimator.inputs import numpy_input_fn
from tensorflow.python.estimator import model_fn as model_fn_lib
from tensorflow.python.estimator.model_fn import EstimatorSpec, ModeKeys
from tensorflow.python.tpu import tpu_config, tpu_feed

short = tf.estimator


def late():
    from tensorflow.python.estimator.canned import head

    return head._Head.__name__


print(package.estimator.Estimator is whole.Estimator is estimator.Estimator is Estimator)
print(short.RunConfig is Config, model_fn_lib.EstimatorSpec is EstimatorSpec, ModeKeys.EVAL)
print(tf.compat.v2.estimator.DNNClassifier is tf_estimator.DNNClassifier)
print(late(), PredictOutput.__name__, numpy_input_fn.__name__, tpu_config.TPUConfig().num_shards)
print(placeholder(tf.float32).op.type, tpu_feed.InfeedQueue.__name__)
