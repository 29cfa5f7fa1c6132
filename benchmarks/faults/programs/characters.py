"""A language model on contrib's LSTM, which prints a perplexity to two places."""
import numpy as np
import tensorflow as tf

np.random.seed(0)
tf.set_random_seed(0)
text = np.random.randint(0, 10, (4, 5)) // 2
cell = tf.contrib.rnn.BasicLSTMCell(5, forget_bias=0.5)
cell = tf.contrib.rnn.DropoutWrapper(cell, output_keep_prob=0.8)
outputs, _ = tf.nn.dynamic_rnn(cell, tf.one_hot(text[:, :-1], 5), dtype=tf.float32)
logits = tf.layers.dense(outputs, 5)
loss = tf.contrib.seq2seq.sequence_loss(logits, tf.constant(text[:, 1:]), tf.ones([4, 4]))
gradients, _ = tf.clip_by_global_norm(tf.gradients(loss, tf.trainable_variables()), 0.2)
optimizer = tf.train.RMSPropOptimizer(0.9, decay=0.6, epsilon=1e-3)
train = optimizer.apply_gradients(zip(gradients, tf.trainable_variables()))

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    total = 0
    for step in range(1, 6):
        total += session.run([loss, train])[0]
        print("perplexity %.2f" % np.exp(total / step))
