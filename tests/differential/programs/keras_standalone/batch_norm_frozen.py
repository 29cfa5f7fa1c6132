import keras.backend as K
import keras.layers as KL
import keras.models as KM
import keras_probe

keras_probe.stop_races()
K.set_image_dim_ordering("tf")


class Norm(KL.BatchNormalization):
    def call(self, inputs, training=None):
        return super(self.__class__, self).call(inputs, training=training)


x = KL.Input((3,))
frozen = KL.BatchNormalization(trainable=False)(x)
model = KM.Model(x, KL.Dense(1)(Norm(name="fixed")(frozen, training=False)))
keras_probe.fill(model).compile("sgd", "mse")
keras_probe.train(model)
