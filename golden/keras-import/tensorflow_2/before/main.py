import keras
import tensorflow as tf
from keras.optimizers import adam_v2
from tensorflow.keras.optimizers import RMSprop, schedules
from tensorflow.python.keras.layers import Dense

model = keras.Sequential([Dense(1), tf.keras.layers.ReLU()])
optimizers = [adam_v2.Adam(), RMSprop(schedules.CosineDecay(0.1, 9)), tf.optimizers.SGD(decay=0.1)]
