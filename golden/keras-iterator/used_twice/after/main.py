import tensorflow as tf

dataset = tf.data.Dataset.from_tensors(([[1.0]], [[2.0]])).repeat()
iterator = dataset.make_one_shot_iterator()
model = tf.keras.models.load_model("model.h5")
model.fit(iterator, steps_per_epoch=2)
model.evaluate(iterator, steps=2)
