import numpy as np
import tensorflow as tf
from arrays import RECORDING, fixed, show
from tensorflow.contrib import learn
from tensorflow.contrib.learn.python.learn.estimators import model_fn as model_fn_lib

X, Y = fixed("x", [7, 3]), fixed("y", [7, 1])


def as_tuple(features, labels):
    guess = tf.layers.dense(features, 1, kernel_initializer=tf.ones_initializer())[:, 0]
    if labels is None:
        return guess, None, None
    loss = tf.losses.mean_squared_error(labels, guess)
    return guess, loss, tf.train.MomentumOptimizer(0.1, 0.9).minimize(loss, tf.train.get_global_step())


def as_ops(features, labels, mode, params):
    guess, loss, step = as_tuple(features["x"] * params["gain"], labels)
    metrics = {"mean": tf.metrics.mean(guess)} if mode == learn.ModeKeys.EVAL else None
    return model_fn_lib.ModelFnOps(mode, {"guess": guess, "twice": 2 * guess}, loss, step, metrics)


def batch():
    return {"x": tf.constant(X), "weight": tf.range(7.0)}, tf.constant(Y[:, 0])


arrays = learn.SKCompat(learn.Estimator(as_tuple)).fit(X, Y, batch_size=3, steps=5)
show("score", arrays.score(X, Y, batch_size=4))
show("predict", arrays.predict(X, batch_size=4))

model = learn.Estimator(as_ops, "model", learn.RunConfig(tf_random_seed=1), {"gain": 0.5})
print(model.fit(input_fn=batch, steps=2).get_variable_names())
metrics = {
    "weighted": learn.MetricSpec(tf.metrics.mean_absolute_error, "guess", weight_key="weight"),
    "unnamed": learn.MetricSpec(lambda a, targets: tf.metrics.mean(a - targets), "twice"),
}
show("evaluate", model.evaluate(input_fn=batch, steps=1, metrics=metrics))
plain = {("plain", "guess"): tf.contrib.metrics.streaming_mean_squared_error}
show("plain", model.evaluate(input_fn=batch, steps=1, metrics=plain))
show("rows", np.array([row["twice"] for row in model.predict({"x": X})]))
show("batch", model.predict(input_fn=batch, outputs=["guess"], as_iterable=False))
if RECORDING:
    for suffix in (".index", ".data-00000-of-00001"):
        tf.gfile.Copy(tf.train.latest_checkpoint("model") + suffix, "kept/old" + suffix)
show("old checkpoint", model.evaluate(input_fn=batch, steps=1, checkpoint_path="kept/old"))

# The loss falls, so a monitor that wants it to rise stops the training.
monitor = learn.monitors.ValidationMonitor(
    X, Y, every_n_steps=2, early_stopping_rounds=2, early_stopping_metric_minimize=False,
    check_interval_secs=0,
)
stopped = learn.Estimator(as_tuple, config=learn.RunConfig(save_checkpoints_steps=1))
stopped.fit(X, Y, steps=50, monitors=[monitor])
print(monitor.early_stopped, monitor.best_step, stopped.get_variable_value("global_step"))
