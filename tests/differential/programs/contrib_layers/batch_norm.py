import probe
import tensorflow as tf
import tensorflow.contrib.slim as slim
from arrays import show

SHAPES = [[4, 3], [2, 3, 3], [2, 2, 3, 3]]
FILLED = ("beta", "gamma", "mean", "variance")
OPTIONS = [
    {},
    {"scale": True, "center": False, "is_training": False},
    {"scale": True, "fused": False},
    {"scale": True, "updates_collections": None, "epsilon": 1e-8},
    {"scale": True, "updates_collections": "mine", "is_training": "fed"},
    {"is_training": "fed", "activation_fn": tf.nn.relu},
    {"trainable": False},
    {"zero_debias_moving_mean": True},
    {"batch_weights": "ramp", "updates_collections": None},
    {"renorm": True, "scale": True},
    {"data_format": "NCHW", "fused": False, "scale": True},
]

for number, options in enumerate(OPTIONS):
    with tf.Graph().as_default(), tf.Session() as session:
        print("options", sorted(options))
        training = tf.placeholder_with_default(True, [])
        inputs = [probe.constant("x", shape) for shape in SHAPES]
        outputs = []
        for x in inputs:
            given = dict(options)
            if given.get("is_training") == "fed":
                given["is_training"] = training
            if "batch_weights" in given:
                given["batch_weights"] = tf.range(1.0, x.shape.as_list()[0] + 1.0)
            outputs.append(slim.batch_norm(x, decay=0.8, **given))
        updates = tf.get_collection(tf.GraphKeys.UPDATE_OPS) + tf.get_collection("mine")
        print("updates", len(updates), "model variables", len(tf.model_variables()))
        probe.show_variables()
        probe.fill(session, [v for v in tf.model_variables() if v.op.name.endswith(FILLED)])
        for mode in (True, True, False):
            show("output", session.run(outputs, {training: mode}))
            session.run(updates, {training: mode})
        if {"epsilon", "zero_debias_moving_mean", "renorm"} & set(options):
            probe.restore_old_checkpoint(session, f"kept/options{number}")
        show("averages", session.run([v for v in tf.global_variables() if "moving" in v.name]))
        probe.show_gradients(session, outputs, inputs)
