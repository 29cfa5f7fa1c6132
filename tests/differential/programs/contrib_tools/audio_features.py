import numpy as np
import tensorflow as tf
from tensorflow.contrib.framework.python.ops import audio_ops as contrib_audio

tone = 0.5 * np.sin(np.arange(1600) ** 1.2 / 9)[:, None].astype(np.float32)
wav = contrib_audio.encode_wav(tf.constant(tone), 16000)
decoded = contrib_audio.decode_wav(wav, desired_channels=1, desired_samples=1200)
spectrogram = contrib_audio.audio_spectrogram(
    decoded.audio, window_size=480, stride=320, magnitude_squared=True
)
features = contrib_audio.mfcc(spectrogram, decoded.sample_rate, dct_coefficient_count=5)
offset = tf.contrib.slim.init_ops.zeros_initializer()([5])
with tf.Session() as session:
    print(len(session.run(wav)), spectrogram.shape.as_list())
    print(session.run(tf.contrib.slim.nn.relu(features + offset)).tolist())
