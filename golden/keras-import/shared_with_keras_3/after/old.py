import tensorflow as tf
from blocks import block

y = block()(tf.placeholder(tf.float32, [None, 2]))
