import tf_keras as keras
import tensorflow as tf
from tf_keras.optimizers import legacy as adam_v2
from tensorflow.keras.optimizers import schedules
from tensorflow.keras.optimizers.legacy import RMSprop
from tensorflow.keras.layers import Dense

model = keras.Sequential([Dense(1), tf.keras.layers.ReLU()])
optimizers = [adam_v2.Adam(), RMSprop(schedules.CosineDecay(0.1, 9)), tf.keras.optimizers.legacy.SGD(decay=0.1)]
