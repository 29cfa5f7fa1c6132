import tensorflow as tf

labels = tf.constant([[7]], tf.int64)
drawn, _, _ = tf.nn.fixed_unigram_candidate_sampler(labels, 1, 2, False, 2, unigrams=[0.0, 1.0])
print(tf.Session().run(drawn))
