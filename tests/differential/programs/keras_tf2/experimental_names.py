# interpreter: TFCODEMOD_TF21_PYTHON
import tensorflow as tf
from tensorflow.keras.mixed_precision import experimental as mixed_precision

mixed_precision.set_policy(mixed_precision.Policy("float64"))
print(tf.keras.layers.Dense(1)(tf.ones((1, 2), "float64")).numpy().dtype)
print(tf.keras.experimental.CosineDecay(1.0, 10)(3).numpy())
