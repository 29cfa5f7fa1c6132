import tensorflow as tf
from tensorflow.contrib import seq2seq
from tensorflow.python.ops import rnn_cell_impl

try:
    decoder = seq2seq.dynamic_rnn_decoder
except AttributeError:
    decoder = None

lower = tf.contrib.linalg.LinearOperatorTriL(tf.ones([2, 2])).to_dense()
print(decoder, tf.Session().run(lower).tolist(), rnn_cell_impl._concat(2, 3, static=True))
