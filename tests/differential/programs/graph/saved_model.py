import probe
import tensorflow as tf
from arrays import show

x = tf.placeholder(tf.float32, [None, 2])
y = tf.layers.dense(x, 1)
with tf.Session() as session:
    probe.fill(session)
    tf.saved_model.simple_save(session, "export", {"x": x}, {"y": y})
with tf.Session(graph=tf.Graph()) as session:
    model = tf.saved_model.loader.load(session, [tf.saved_model.tag_constants.SERVING], "export")
    signature = model.signature_def["serving_default"]
    show("y", session.run(signature.outputs["y"].name, {signature.inputs["x"].name: [[1, 2]]}))
