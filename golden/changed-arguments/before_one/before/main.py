import tensorflow as tf

x = tf.constant([[[1.0, 2.0]]])
gram = tf.batch_matmul(x, x, True) + tf.batch_matmul(x, x, adj_x=True)
sparse = tf.SparseTensor(indices=[[0]], values=[1.0], shape=[2])
cell = tf.nn.rnn_cell.GRUCell(2, input_size=3)
tf.image_summary("gram", tf.expand_dims(gram, 3), max_images=1)
tf.histogram_summary(tag="spread", values=x, name="ignored")
loss = tf.nn.sigmoid_cross_entropy_with_logits(logits=x * 0, targets=x)
print(tf.Session().run(gram).tolist(), [one.op.name for one in tf.get_collection("summaries")])
