import probe
import tensorflow as tf
from arrays import show

x = tf.placeholder(tf.float32, [1, 2], "x")
tf.identity(tf.layers.dense(x, 2), "y")
with tf.Session() as session:
    probe.fill(session)
    frozen = tf.graph_util.convert_variables_to_constants(session, session.graph_def, ["y"])
with tf.gfile.GFile("frozen.pb", "wb") as file:
    file.write(frozen.SerializeToString())
with tf.Graph().as_default(), tf.Session() as session, tf.gfile.FastGFile("frozen.pb", "rb") as file:
    loaded = tf.GraphDef.FromString(file.read())
    show("y", session.run(tf.import_graph_def(loaded, {"x": tf.ones([1, 2])}, ["y:0"])))
