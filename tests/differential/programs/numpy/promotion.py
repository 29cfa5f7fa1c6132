import numpy as np
import tensorflow as tf
from arrays import fixed, show


def weights(inputs, outputs):
    return np.random.randn(inputs, outputs).astype(np.float32) / np.sqrt(inputs)


np.random.seed(0)
with tf.Session() as sess:
    show("product", sess.run(tf.matmul(fixed("x", [2, 4]), tf.constant(weights(4, 3)))))
pixels = np.array([200, 100], np.uint8)
show("arrays", [pixels * 300, pixels + -101, pixels + 100])
total = 0
for pixel in pixels:
    total += pixel
print(pixels[0] + 100, pixels[0] * 256 + pixels[1], sum(pixels), total)
