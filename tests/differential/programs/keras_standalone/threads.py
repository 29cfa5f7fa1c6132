# pins: tensorflow==1.15.5 keras==2.2.4
from concurrent.futures import ThreadPoolExecutor

import keras_probe
import tensorflow as tf
from keras import backend as K
from keras.layers import Dense
from keras.models import Sequential

session = tf.Session()
K.set_session(session)
model = keras_probe.fill(Sequential([Dense(2, input_dim=3)]))
model.compile("sgd", "mse")
model._make_train_function()
batch = keras_probe.inputs(model), keras_probe.targets(model)
with ThreadPoolExecutor(1) as pool:
    print(pool.submit(K.get_session).result() is session)
    print(pool.submit(model.train_on_batch, *batch).result())
keras_probe.predict(model)
