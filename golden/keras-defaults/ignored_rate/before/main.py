import tensorflow as tf

optimizer = tf.keras.optimizers.AdamW(lr=0.1, weight_decay=0.01)
