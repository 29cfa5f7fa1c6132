"""Padded sentences through stacked, joined and decoding layers."""
# tfcodemod: converted (keras3)
import numpy as np
from keras import Model, layers
from tf_legacy.keras_masks import LSTM
from tf_legacy import keras_layers
from tf_legacy import keras_masks
import keras
from tf_legacy.keras_masks import GRU
from tf_legacy.keras_masks import Bidirectional
from tf_legacy.keras_masks import add

from report import fill, noise, show

words, tags, extra = layers.Input((4,)), layers.Input((4,)), layers.Input((4, 2))
embedded, tagged = (layers.Embedding(6, 2, mask_zero=True)(x) for x in (words, tags))
both = Bidirectional(GRU(1, return_sequences=True))(embedded)
encoded, *state = Bidirectional(LSTM(1, return_sequences=True, return_state=True))(both)
outputs = [
    LSTM(2)(both),
    LSTM(1)(tagged, initial_state=state[:2]),
    GRU(2)(keras_layers.TimeDistributed(layers.Dense(2))(encoded)),
    add([embedded, tagged]),
    GRU(2)(add([embedded, tagged, extra])),
    GRU(2)(keras_masks.concatenate([embedded, extra])),
    GRU(2)(keras_masks.Concatenate(axis=1)([embedded, tagged])),
    keras_masks.MultiHeadAttention(1, 2, kernel_initializer=keras.initializers.GlorotUniform(input_axes=[0, 1], output_axes=[0, 2]))(extra, keras_masks.MultiHeadAttention(1, 2, kernel_initializer=keras.initializers.GlorotUniform(input_axes=[0, 1], output_axes=[0, 2]))(tagged, tagged) + 1),
    keras_masks.MultiHeadAttention(1, 2, kernel_initializer=keras.initializers.GlorotUniform(input_axes=[0, 1], output_axes=[0, 2]))(keras_masks.MultiHeadAttention(1, 2, kernel_initializer=keras.initializers.GlorotUniform(input_axes=[0, 1], output_axes=[0, 2]))(extra, embedded), embedded),
    layers.GlobalAveragePooling1D()(keras_masks.Multiply()([encoded, extra])),
]
model = Model([words, tags, extra], outputs)
fill(model)
padded = np.array([[1, 2, 0, 0], [3, 4, 5, 0]])
show("outputs", *model.predict([padded, padded[::-1].copy(), noise(2, 4, 2)], verbose=0))

named = [layers.Dense(2, name="stem.first"), layers.Dense(1, name="stem_top")]
print([layer.name.startswith("stem.") for layer in named])
