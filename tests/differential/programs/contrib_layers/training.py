import tempfile

import probe
import tensorflow as tf
from arrays import show

slim = tf.contrib.slim


def model():
    words = slim.embed_sequence(tf.constant([0, 2, 2, 1]), 3, 3)
    net = slim.fully_connected(words, 2, normalizer_fn=slim.batch_norm, scope="fc")
    return tf.reduce_sum(tf.square(net - probe.constant("targets", [4, 2])))


def decay(rate, step):
    return tf.train.exponential_decay(rate, step, 1, 0.5)


STEPS = [
    lambda loss, step: slim.optimize_loss(loss, step, 0.1, "Adam", clip_gradients=0.5),
    lambda loss, step: slim.optimize_loss(
        loss,
        None,
        0.1,
        "Momentum",
        gradient_multipliers={"fc/weights:0": 3.0},
        learning_rate_decay_fn=decay,
        summaries=slim.OPTIMIZER_SUMMARIES,
        name="fit",
    ),
    lambda loss, step: slim.optimize_loss(
        loss,
        step,
        tf.constant(0.1),
        tf.train.AdagradOptimizer,
        update_ops=[],
        variables=slim.get_trainable_variables("fc"),
        increment_global_step=False,
    ),
    lambda loss, step: slim.learning.create_train_op(
        loss,
        tf.train.GradientDescentOptimizer(0.1),
        clip_gradient_norm=0.3,
        gradient_multipliers={"fc/weights": 0.01},
        summarize_gradients=True,
    ),
]
for number, make_step in enumerate(STEPS):
    with tf.Graph().as_default(), tf.Session() as session:
        train_op = make_step(model(), slim.get_or_create_global_step())
        print(train_op.name, [each.name for each in tf.get_collection(tf.GraphKeys.SUMMARIES)])
        probe.show_variables()
        probe.fill(session, slim.get_model_variables())
        if number == 0:
            probe.restore_old_checkpoint(session)
        show("losses", [session.run(train_op) for _ in range(3)])
        show("state", session.run([*slim.get_model_variables(), slim.get_global_step()]))

with tempfile.TemporaryDirectory() as folder:
    for last_step in (3, 5):
        with tf.Graph().as_default():
            train_op = slim.learning.create_train_op(model(), tf.train.MomentumOptimizer(0.01, 0.9))
            load = slim.assign_from_checkpoint_fn(probe.CHECKPOINT, slim.get_model_variables())
            show(
                "loss",
                slim.learning.train(train_op, folder, number_of_steps=last_step, init_fn=load),
            )
            print(tf.train.latest_checkpoint(folder)[len(folder) :])
    with tf.Graph().as_default():
        mean, update = tf.metrics.mean(model())
        path = tf.train.latest_checkpoint(folder)
        show(
            "once",
            slim.evaluation.evaluate_once("", path, folder, 2, eval_op=update, final_op=mean),
        )
    with tf.Graph().as_default():
        mean, update = tf.metrics.mean(model())
        tf.summary.scalar("mean", mean)
        result = slim.evaluation.evaluation_loop(
            "", folder, folder, eval_op=update, final_op=mean, max_number_of_evaluations=1
        )
        show("loop", result)
