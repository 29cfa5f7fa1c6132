import numpy as np
import tensorflow.compat.v1 as tf

rows = np.ones((4, 3), np.float32)
dataset = tf.data.Dataset.from_tensor_slices(rows).batch(2).repeat()
iterator = dataset.make_one_shot_iterator()
inputs = tf.keras.Input(tensor=iterator.get_next())
total = tf.keras.layers.Dense(1, kernel_initializer="ones")(inputs)
model = tf.keras.Model(inputs=inputs, outputs=total)
print(model.predict(None, steps=1).tolist())

direct = tf.keras.Input(tensor=tf.data.make_one_shot_iterator(dataset).get_next())
print(direct.shape.as_list())
