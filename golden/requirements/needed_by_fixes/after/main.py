import os
os.environ["TF_USE_LEGACY_KERAS"] = "1"
import tensorflow.compat.v1 as tf
from tf_legacy import tf_estimator

tf.disable_v2_behavior()

tf.summary.scalar("loss", tf.placeholder(tf.float32, []))
writer = tf.summary.FileWriter("logs")
model = tf_estimator.LinearRegressor([tf.feature_column.numeric_column("x")])
