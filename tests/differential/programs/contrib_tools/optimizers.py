import probe
import tensorflow as tf
from arrays import show
from tensorflow.contrib import opt

RMSPropW = opt.extend_with_decoupled_weight_decay(tf.train.RMSPropOptimizer)
MAKERS = {
    "lazy": lambda: opt.LazyAdamOptimizer(0.1),
    "nadam": lambda: opt.NadamOptimizer(0.1, beta1=0.8),
    "adamw": lambda: opt.AdamWOptimizer(0.05, 0.1),
    "momentumw": lambda: opt.MomentumWOptimizer(0.05, 0.1, 0.9, use_nesterov=True),
    "rmspropw": lambda: RMSPropW(weight_decay=0.05, learning_rate=0.1),
    "adamax": lambda: opt.AdaMaxOptimizer(0.1, beta2=0.5),
    "average": lambda: opt.MovingAverageOptimizer(tf.train.GradientDescentOptimizer(0.1), 0.5),
}
rows = tf.placeholder(tf.int32, [None])
steps = []
for name, make in MAKERS.items():
    for resource in (False, True):
        with tf.variable_scope(f"{name}{resource:d}", use_resource=resource):
            table = tf.get_variable("table", initializer=probe.constant("table", [4, 2]))
            scale = tf.get_variable("scale", initializer=probe.constant("scale", [2]))
        # Linear, so that the gradients do not depend on when a decay is applied.
        loss = tf.reduce_sum(tf.gather(table, rows) * [1.0, -2.0]) + tf.reduce_sum(scale * [3.0, 1.0])
        optimizer = make()
        options = {"decay_var_list": [scale]} if name == "rmspropw" else {}
        if resource:
            steps.append(optimizer.minimize(loss, var_list=[table, scale], **options))
        else:
            pairs = optimizer.compute_gradients(loss, [table, scale])
            steps.append(optimizer.apply_gradients(pairs, **options))
swapping = optimizer.swapping_saver()

probe.show_variables()
with tf.Session() as session:
    probe.initialize(session)
    session.run(steps, {rows: [0, 2, 2]})
    probe.restore_old_checkpoint(session)
    for chosen in ([1], [0, 3]):
        session.run(steps, {rows: chosen})
    for variable in tf.trainable_variables():
        show(variable.op.name, session.run(variable))
    tf.train.Saver().restore(session, swapping.save(session, "./swapped"))
    show("swapped", session.run([table, scale]))
