import numpy as np
import tensorflow as tf

sess = tf.Session()
pixels = np.array([200, 100], np.uint8)
brighter, total, stretched = int(pixels[0]) + 100, sum(pixels.tolist()), pixels * np.uint16(300)
shifted = pixels + np.int8(-1)
count = 0
for pixel in pixels:
    count += int(pixel)
