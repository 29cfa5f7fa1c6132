import tensorflow as tf

options = tf.data.Options()
options.experimental_optimization.map_vectorization.enabled = True
options.experimental_distribute.auto_shard = False
print(options.experimental_stats, options.autotune)
tf.distribute.MirroredStrategy().run(print)
