import probe
import tensorflow as tf
from arrays import show
from tensorflow.contrib import layers

rows = probe.constant("rows", [3, 4])
steps = probe.constant("steps", [2, 3, 4])
any_batch = tf.placeholder_with_default(steps, [None, 3, 4])
maps = probe.constant("maps", [2, 3, 4, 2])
ids = tf.constant([[1, 2, 0], [3, 0, 0]], tf.int64)
training = tf.placeholder_with_default(False, [])

named = [
    layers.fully_connected(rows, 2),
    layers.fully_connected(any_batch, 2, activation_fn=tf.tanh, scope="deep"),
    layers.fully_connected(rows, 2, scope="deep", reuse=True),
    layers.linear(rows, 2, biases_initializer=None),
    layers.relu6(rows, 2),
    layers.bias_add(steps, tf.nn.elu),
    layers.repeat(rows, 2, layers.linear, 3),
    layers.repeat(maps, 2, layers.conv2d, 2, 1),
    layers.stack(maps, layers.conv2d, [(2, 1), (1, 3)], scope="tower"),
    layers.flatten(any_batch),
    layers.softmax(any_batch, scope="Predictions"),
    layers.dropout(rows, is_training=False),
    layers.dropout(rows, is_training=training),
    layers.one_hot_encoding(ids, 4),
    layers.maxout(any_batch, 2),
    layers.unit_norm(steps, 1),
]
others = [
    layers.dropout(rows, 1.0),
    layers.embed_sequence(ids, 4, 2, scope="words"),
    layers.embed_sequence(ids, unique=True, scope="words", reuse=True),
    layers.bow_encoder(ids, 4, 2),
    layers.bow_encoder(ids, 4, 2, sparse_lookup=False),
    layers.spatial_softmax(maps),
    layers.spatial_softmax(maps, temperature=2.0),
    layers.dense_to_sparse(ids).indices,
]
for output in named:
    print(output.name, output.shape.as_list())
probe.report(named + others, inputs=[rows, steps, maps], checkpoint=True)
with tf.Session() as session:
    show("dropped", session.run(layers.dropout(steps, 0.7, [None, 1, 4], seed=3)))
