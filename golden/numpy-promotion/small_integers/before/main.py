import numpy as np
import tensorflow as tf

sess = tf.Session()
pixels = np.array([200, 100], np.uint8)
brighter, total, stretched = pixels[0] + 100, sum(pixels), pixels * 300
shifted = pixels + -1
count = 0
for pixel in pixels:
    count += pixel
