import probe
import tensorflow as tf
from tensorflow.contrib import signal

tf.set_random_seed(1)
rows = probe.constant("rows", [3, 5])
wave = probe.constant("wave", [2, 64])
spectrum = signal.stft(wave, 16, 8)
outputs = [
    tf.abs(spectrum),
    signal.inverse_stft(spectrum, 16, 8),
    signal.frame(wave, 10, 7, pad_end=True),
    signal.hann_window(7),
    signal.hamming_window(8, periodic=False),
    signal.linear_to_mel_weight_matrix(4, 9, 8000, 100.0, 3800.0),
    signal.mfccs_from_log_mel_spectrograms(rows),
    tf.contrib.nn.nth_element(rows, 1, reverse=True),
    tf.contrib.nn.alpha_dropout(rows, 0.7, seed=2),
    tf.contrib.sparsemax.sparsemax(rows),
    tf.contrib.stateless.stateless_random_uniform([3], [1, 2]),
]
print(tf.contrib.util.constant_value(tf.shape(rows)))
probe.report(outputs, [rows, wave])
