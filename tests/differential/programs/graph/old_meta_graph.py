import probe
import tensorflow as tf
from arrays import show
from arrays import RECORDING

if RECORDING:
    with tf.Graph().as_default(), tf.Session() as session:
        tf.add_to_collection("y", tf.placeholder(tf.float32, [2], "x") * tf.get_variable("w", [2]))
        probe.fill(session)
        tf.train.Saver().save(session, "kept/net", write_state=False)
with tf.Session() as session:
    tf.train.import_meta_graph("kept/net.meta").restore(session, "kept/net")
    show("y", session.run(tf.get_collection("y"), {"x:0": [1, 2]}))
