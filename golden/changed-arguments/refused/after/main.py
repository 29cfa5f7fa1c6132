import tensorflow as tf

weights = tf.convert_to_tensor(tf.get_variable("weights", [2]), as_ref=True)
