import probe
import tensorflow as tf

x = probe.constant("x", (4, 2))
dense = tf.keras.layers.Dense(2, activity_regularizer=tf.keras.regularizers.l2(0.1))
norm = tf.keras.layers.BatchNormalization()
hidden = dense.apply(x)
y = norm.apply(hidden, training=True)
print(len(norm.get_updates_for(hidden)), len(dense.get_losses_for(x)))
probe.report(y)
