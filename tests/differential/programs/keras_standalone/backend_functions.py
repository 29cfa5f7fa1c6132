# pins: tensorflow==1.15.5 keras==2.2.4
import keras_probe
import numpy as np
import tensorflow as tf
from keras import backend as K
from keras.layers import Dense, Input, Lambda
from keras.models import Model

total, left, right = K.variable(1.0), K.placeholder(), K.placeholder()
add = K.function([left, right], [], updates=[(total, total + K.sum(left * right))])
print(add([[np.ones(2), np.arange(2.0)], [[2, 3], [4, 5]]]), K.get_value(total))
twice = K.function([left], [K.sum(left), total * 2], updates=[(total, K.sum(left))])
print(*twice([(1, 2, 3)]), K.get_value(total))

x = Input((2,))
model = keras_probe.fill(Model(x, Dense(1)(x)))
print(K.function([x, K.learning_phase()], [model.output])([[[1, 2], [3, 4]], 0])[0].ravel())
table = Lambda(lambda _: tf.Variable([[5.0, 6.0]]))(x)
print(Model(x, table).predict_on_batch(np.ones((1, 2))))
