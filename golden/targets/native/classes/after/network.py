# tfcodemod: converted (native)
import tensorflow as tf
from tf_legacy import store, tf1_optimizers


class Network:
    def __init__(self, name, size):
        with store.variable_scope(name):
            self.state = tf.TensorSpec([None, size], tf.float32)
            self.wanted = tf.TensorSpec([None, 1], tf.float32)

            @store.remembered
            def compute_value(state):
                return self._layer(state, "out")

            store.build(compute_value, self.state)

            @tf.function(input_signature=[self.state])
            def eval_value(state):
                return compute_value(state)

            self.eval_value = eval_value
            optimizer = tf1_optimizers.RMSPropOptimizer(0.1)

            @tf.function(input_signature=[self.state, self.wanted])
            def train(state, wanted):
                with tf.GradientTape() as tape:
                    value = compute_value(state)
                    loss = tf.reduce_mean(tf.math.squared_difference(value, wanted))
                trainable = tape.watched_variables()
                gradients = tape.gradient(loss, trainable)
                optimizer.apply_gradients(zip(gradients, trainable))

            self.train = train
            train.get_concrete_function()  # makes the optimizer's state, for checkpoints

    def _layer(self, x, name):
        w = store.get_variable(name, [x.shape[1], 1], initializer=tf.ones_initializer())
        return tf.matmul(x, w)

    def predict(self, state):
        return self.eval_value(state=state).numpy()
