import tensorflow as tf

dataset = tf.data.Dataset.from_tensors(([[1.0]], [[2.0]])).repeat()
iterator = dataset.make_one_shot_iterator()
model = tf.keras.Sequential([tf.keras.layers.Dense(1, input_shape=(1,))])
model.compile("sgd", "mse")
model.fit(iterator, steps_per_epoch=2)
