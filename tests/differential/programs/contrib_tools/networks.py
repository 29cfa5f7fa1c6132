import tensorflow as tf
from arrays import RECORDING, fixed, show

tfe = tf.contrib.eager
tf.enable_eager_execution()


class TwoLayers(tfe.Network):
    def __init__(self, **options):
        super(TwoLayers, self).__init__(**options)
        self.last = self.track_layer(tf.layers.Dense(1))
        self.first = self.track_layer(tf.layers.Dense(2, tf.tanh))
        self.inner = self.track_layer(
            tfe.Sequential([tf.layers.Dense(2, name="named"), tf.layers.Dropout(), tf.square])
        )

    def call(self, x):
        return self.last(self.inner(self.first(x), training=False))


x = tf.constant(fixed("x", [2, 3]))
for network in (TwoLayers(), TwoLayers(), TwoLayers(name="given")):
    network(x)
    print(len(network.layers), [variable.name for variable in network.variables])
saver = tfe.Saver(network.variables)
if RECORDING:
    tf.train.Saver(network.variables).save(None, "kept/network", write_meta_graph=False, write_state=False)
saver.restore("kept/network")
show("output", network(x))
show("gradients", {v.name: gradient for gradient, v in tfe.implicit_gradients(network)(x)})
