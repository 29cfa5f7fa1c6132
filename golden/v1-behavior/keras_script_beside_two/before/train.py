import tensorflow as tf
from blocks import block

tf.random.set_seed(1)
tf.keras.Sequential([block()]).compile(tf.keras.optimizers.Adam(lr=0.1))
