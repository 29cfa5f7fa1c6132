import tensorflow as tf

dataset = tf.data.Dataset.from_tensor_slices([[1.0, 2.0]]).batch(1)
scaler = tf.keras.layers.Normalization()
scaler.adapt(dataset)
for batch in dataset:
    tf.keras.layers.Dense(1)(scaler(batch))
