import tensorflow as tf
from arrays import fixed, show
from estimator_probe import old_checkpoint
from tensorflow.contrib import tpu
from tensorflow.contrib.tpu.python.tpu import tpu_config
from tensorflow.python.estimator.model_fn import ModeKeys


def model_fn(features, labels, mode, params):
    guess = tf.layers.dense(features["x"], 1, kernel_initializer=tf.ones_initializer())
    if mode == ModeKeys.PREDICT:
        return tpu.TPUEstimatorSpec(mode, predictions={"guess": guess})
    loss = tf.losses.mean_squared_error(labels, guess)
    step = tf.train.AdagradOptimizer(0.1).minimize(loss, tf.train.get_global_step())
    metrics = (lambda guess: {"mean": tf.metrics.mean(guess)}, [guess])
    return tpu.TPUEstimatorSpec(mode, loss=loss, train_op=step, eval_metrics=metrics)


def dataset(params):
    examples = {"x": fixed("x", [8, 3])}, fixed("y", [8, 1])
    return tf.data.Dataset.from_tensor_slices(examples).batch(params["batch_size"])


settings = tpu.TPUConfig(2, 8, per_host_input_for_training=tpu_config.InputPipelineConfig.PER_HOST_V2)
model = tpu.TPUEstimator(
    model_fn, config=tpu.RunConfig(model_dir="model", tpu_config=settings), use_tpu=False,
    train_batch_size=2, eval_batch_size=4, predict_batch_size=8, export_to_tpu=False,
)
show("evaluate", model.train(dataset, max_steps=3).evaluate(dataset, steps=2))
show("predict", next(model.predict(dataset)))
receiver = tf.estimator.export.build_raw_serving_input_receiver_fn({"x": tf.zeros([1, 3])})
served = tf.contrib.predictor.from_saved_model(model.export_saved_model("export", receiver))
show("served", served({"x": fixed("x", [2, 3])}))
print(model.get_variable_names())
show("restored", model.evaluate(dataset, steps=2, checkpoint_path=old_checkpoint(model)))
