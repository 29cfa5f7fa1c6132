import probe
import tensorflow as tf

x = probe.constant("x", [2, 3])
hidden = tf.layers.dense(x, 4, activation=tf.nn.relu)
probe.report(tf.layers.dense(hidden, 2, name="logits"), inputs=[x], checkpoint=True)
