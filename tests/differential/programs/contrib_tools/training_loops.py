import glob

import tensorflow as tf
from tensorflow.contrib import training

with tf.Graph().as_default():
    weight = tf.get_variable("weight", initializer=4.0)
    loss = tf.square(weight - 1)
    clip = training.clip_gradient_norms_fn(5.0)
    train_op = training.create_train_op(loss, tf.train.GradientDescentOptimizer(0.1), transform_grads_fn=clip)
    print(training.train(train_op, "run", hooks=[tf.train.StopAtStepHook(3)]))


def go_back():
    tf.train.update_checkpoint_state("run", "run/model.ckpt-0")


latest = training.wait_for_new_checkpoint("run")
print(latest, training.wait_for_new_checkpoint("run", latest, 0.01, timeout=0.03))
for repeatedly in (False, True):
    with tf.Graph().as_default():
        count, update = tf.metrics.true_positives([True], [True])
        final = [count, tf.get_variable("weight", [])]
        tf.summary.scalar("count", count)
        hooks = [training.StopAfterNEvalsHook(4), training.SummaryAtEndHook(f"log{repeatedly}")]
        options = dict(eval_ops=update, final_ops=final, hooks=hooks)
        if repeatedly:
            result = training.evaluate_repeatedly(
                "run", eval_interval_secs=0, max_number_of_evaluations=2, timeout=0, timeout_fn=go_back, **options
            )
        else:
            result = training.evaluate_once(latest, **options)
    events = tf.train.summary_iterator(glob.glob(f"log{repeatedly}/*")[0])
    print(*result, [(e.step, v.tag, v.simple_value) for e in events for v in e.summary.value])
