import os

import tensorflow as tf
from arrays import fixed, show
from tensorflow.contrib.learn import learn_runner

with tf.python_io.TFRecordWriter("examples") as writer:
    for row in fixed("rows", [4, 3]):
        example = tf.train.Example()
        example.features.feature["x"].float_list.value.extend(row)
        writer.write(example.SerializeToString())
FEATURES = {"x": tf.FixedLenFeature([3], tf.float32)}


def training():
    return tf.contrib.learn.read_batch_features("ex*s", 3, FEATURES, tf.TFRecordReader, False), None


def testing():
    return tf.contrib.learn.read_batch_record_features("examples", 4, FEATURES, num_epochs=1), None


def model_fn(features, labels, mode, params):
    guess = tf.layers.dense(features["x"], 1, kernel_initializer=tf.ones_initializer())
    loss = tf.reduce_mean(guess**2)
    step = tf.train.GradientDescentOptimizer(params.rate).minimize(loss, tf.train.get_global_step())
    outputs = {"guess": tf.estimator.export.PredictOutput(guess)}
    return tf.estimator.EstimatorSpec(mode, guess, loss, step, export_outputs=outputs)


def experiment(config, hparams):
    receiver = tf.estimator.export.build_parsing_serving_input_receiver_fn(FEATURES)
    return tf.contrib.learn.Experiment(
        tf.estimator.Estimator(model_fn, config=config, params=hparams), training, testing,
        train_steps=hparams.steps, eval_steps=None, eval_delay_secs=0, min_eval_frequency=100,
        train_steps_per_iteration=2,
        export_strategies=tf.contrib.learn.make_export_strategy(receiver) if hparams.steps == 3 else None,
    )


def run(schedule, steps):
    config = tf.contrib.learn.RunConfig(model_dir="model")
    hparams = tf.contrib.training.HParams(rate=0.1, steps=steps)
    return learn_runner.run(experiment, run_config=config, schedule=schedule, hparams=hparams)


scores, exports = run(None, 3)
show("default", scores)
print(len(exports), os.listdir("model/export"))
show("in turns", run("continuous_train_and_eval", 6)[0])
run("train", 8)
show("evaluate", run("evaluate", 8))
run("continuous_eval", 8)
print(sorted(name for name in os.listdir("model") if name.startswith("eval")))
