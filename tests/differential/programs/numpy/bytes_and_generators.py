import numpy as np
import tensorflow as tf
from arrays import fixed, show

np.set_printoptions(threshold=100)
record = fixed("image", [2, 3]).tostring()
with tf.Session() as sess:
    show("decoded", sess.run(tf.decode_raw(record, tf.float32)))
image = np.fromstring(record, dtype=np.float32).reshape(2, 3)
image[0, 0] = 0
show("image", [image, np.fromstring("1 2", sep=" "), np.array(image.tolist(), copy=False)])
show("stacked", [np.stack(row * 2 for row in image), np.vstack(map(abs, image))])
print(np.sum(row.size for row in image))
window = [slice(0, 1), slice(1, 3)]
show("window", image[window])
