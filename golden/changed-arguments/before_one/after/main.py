import tensorflow as tf

x = tf.constant([[[1.0, 2.0]]])
gram = tf.batch_matmul(x, x, adjoint_a=True) + tf.batch_matmul(x, x, adjoint_a=True)
sparse = tf.SparseTensor(indices=[[0]], values=[1.0], dense_shape=[2])
cell = tf.nn.rnn_cell.GRUCell(2)
tf.image_summary("gram", tf.expand_dims(gram, 3), max_outputs=1)
tf.histogram_summary(name="spread", values=x)
loss = tf.nn.sigmoid_cross_entropy_with_logits(logits=x * 0, labels=x)
print(tf.Session().run(gram).tolist(), [one.op.name for one in tf.get_collection("summaries")])
