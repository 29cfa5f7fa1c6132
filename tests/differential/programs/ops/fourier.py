import probe
import tensorflow as tf

x = probe.constant("x", [8])
spectrum = tf.spectral.rfft(x)
probe.report([spectrum, tf.abs(spectrum), tf.real(tf.ifft(tf.fft(tf.complex(x, 0.0))))], [x])
