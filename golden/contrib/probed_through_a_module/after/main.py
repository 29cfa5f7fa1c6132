import tensorflow.compat.v1 as tf
from tf_legacy import contrib_seq2seq as seq2seq
from tf_legacy import python_ops_rnn_cell_impl as rnn_cell_impl

try:
    decoder = seq2seq.dynamic_rnn_decoder
except AttributeError:
    decoder = None

lower = tf.linalg.LinearOperatorLowerTriangular(tf.ones([2, 2])).to_dense()
print(decoder, tf.Session().run(lower).tolist(), rnn_cell_impl._concat(2, 3, static=True))
