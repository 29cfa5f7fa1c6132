import tensorflow as tf


class Counter(tf.layers.Layer):
    def call(self, x):
        count = tf.Variable(0.0)
        self.add_update(tf.assign_add(count, 1.0))
        self.add_update([tf.assign_add(count, 2.0)])
        return x


layer = Counter()
layer(tf.placeholder(tf.float32, [2]))
print(len(layer.updates))
