import os

import numpy as np
import tensorflow as tf
from arrays import fixed, show
from estimator_probe import old_checkpoint

X, Y = fixed("x", [8, 3]), fixed("y", [8, 1])


def model_fn(features, labels, mode, params):
    start = tf.constant_initializer(fixed("kernel", [3, 1]))
    guess = tf.layers.dense(features["x"], 1, kernel_initializer=start)
    if mode == tf.estimator.ModeKeys.PREDICT:
        return tf.estimator.EstimatorSpec(mode, {"guess": guess})
    loss = tf.losses.mean_squared_error(labels, guess)
    optimizer = tf.contrib.estimator.clip_gradients_by_norm(tf.train.AdamOptimizer(params["rate"]), 0.1)
    return tf.estimator.EstimatorSpec(
        mode, loss=loss, train_op=optimizer.minimize(loss, tf.train.get_global_step()),
        eval_metric_ops={"error": tf.metrics.mean_absolute_error(labels, guess)},
    )


class Steps(tf.estimator.SessionRunHook):
    def end(self, session):
        print("hook", session.run(tf.train.get_global_step()))


def dataset():
    return tf.data.Dataset.from_tensor_slices(({"x": X}, Y)).batch(4).repeat()


def receiver():
    inputs = {"x": tf.placeholder(tf.float32, [None, 3])}
    return tf.estimator.export.ServingInputReceiver(inputs, inputs)


def build(folder, config=None, **options):
    return tf.estimator.Estimator(model_fn, folder, config, {"rate": 0.1}, **options)


arrays = tf.estimator.inputs.numpy_input_fn({"x": X}, Y, batch_size=4, shuffle=False)
model = build("model").train(dataset, hooks=[Steps()], steps=3)
print(model.get_variable_names(), model.latest_checkpoint())
show("evaluate", model.evaluate(arrays))
show("predict", np.array([row["guess"] for row in model.predict(arrays)]))
show("forwarded", next(tf.contrib.estimator.forward_features(model, "x").predict(arrays)))

exporters = [tf.estimator.LatestExporter("latest", receiver), tf.estimator.FinalExporter("final", receiver)]
scores, exports = tf.estimator.train_and_evaluate(
    model, tf.estimator.TrainSpec(dataset, 6), tf.estimator.EvalSpec(arrays, exporters=exporters)
)
show("resumed", scores)
print(sorted(os.listdir("model/export")))
for predictor in (
    tf.contrib.predictor.from_saved_model(model.export_saved_model("export", receiver)),
    tf.contrib.predictor.from_estimator(model, receiver),
):
    show("served", predictor({"x": X[:2]}))

old = old_checkpoint(model)
show("old checkpoint", build("empty").evaluate(arrays, checkpoint_path=old))
warm = build("warm", warm_start_from=tf.estimator.WarmStartSettings(old, ".*kernel"))
show("warm", warm.train(dataset, steps=1).evaluate(arrays))

eager_to_stop = build("stopped")
stop = tf.estimator.experimental.make_early_stopping_hook(eager_to_stop, lambda: True, None, 2)
print(eager_to_stop.train(dataset, [stop], steps=50).get_variable_value("global_step") < 5)

old_config = tf.contrib.learn.RunConfig(save_checkpoints_steps=2, gpu_memory_fraction=0.5)
print(old_config.save_checkpoints_secs, tf.contrib.learn.RunConfig().save_checkpoints_secs)
show("old config", build("configured", old_config).train(dataset, steps=2).evaluate(arrays))
print(tf.contrib.learn.ModeKeys.INFER, tf.estimator.ModeKeys.PREDICT)
