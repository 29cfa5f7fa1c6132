import tensorflow as tf

print("%.3f" % tf.keras.optimizers.Adam(lr=0.1).learning_rate.numpy())
