"""A tagger with masked steps on `tf.keras` 1.15, and a scikit-learn wrapper."""
import numpy as np
import tensorflow as tf
from tensorflow.keras import layers
from tensorflow.keras.wrappers.scikit_learn import KerasClassifier

from tools import filled, rng, show

words = np.array([[1, 2, 0], [3, 0, 0], [2, 2, 4], [4, 1, 0]])
model = tf.keras.Sequential([layers.Embedding(5, 2, mask_zero=True, input_length=3), layers.Dense(3, "softmax")])
filled(model).compile("rmsprop", "sparse_categorical_crossentropy", ["accuracy"])
history = model.fit(words, words[..., None] % 3, epochs=2, shuffle=False, verbose=0).history
for name in sorted(history):
    show(name, history[name])


def build(units):
    model = filled(tf.keras.Sequential([layers.Dense(units, input_dim=2), layers.Dense(1, "sigmoid")]))
    model.compile(tf.keras.optimizers.SGD(lr=0.5), "binary_crossentropy", ["accuracy"])
    return model


x = rng.randn(8, 2)
y = np.where(x[:, 0] > 0.5, "high", "low")
wrapper = KerasClassifier(build, units=3, epochs=3, shuffle=False, verbose=0)
wrapper.fit(x, y)
show("wrapped", [wrapper.score(x, y), *wrapper.predict_proba(x[:1])[0]])
