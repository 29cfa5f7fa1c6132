import numpy as np
import tensorflow as tf

rows = np.ones((4, 3), np.float32)
dataset = tf.data.Dataset.from_tensor_slices(rows).batch(2).repeat()
iterator = dataset.make_one_shot_iterator()
total = tf.keras.layers.Dense(1, kernel_initializer="ones")(iterator)
model = tf.keras.Model(inputs=iterator, outputs=total)
print(model.predict(None, steps=1).tolist())

direct = tf.keras.Input(tensor=dataset)
print(direct.shape.as_list())
