import probe
import tensorflow as tf
from arrays import show

logits = probe.constant("logits", [5, 2, 4], -3.0, 3.0)
labels = tf.SparseTensor([[0, 0], [0, 1], [1, 0]], [0, 2, 1], [2, 2])
(decoded,), _ = tf.nn.ctc_beam_search_decoder(logits, [5, 4], beam_width=3)
distance = tf.edit_distance(tf.to_int32(decoded), labels)
with tf.Session() as session:
    show("results", session.run([tf.nn.ctc_loss(labels, logits, [5, 4]), decoded.values, distance]))
