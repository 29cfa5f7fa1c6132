import numpy as np
import scipy.misc
import tensorflow as tf
from arrays import fixed, show
from scipy import ndimage
from scipy.misc import imread, imresize

with tf.Session() as sess:
    colour, grey = sess.run([tf.constant(fixed("colour", [7, 9, 3])), tf.constant(fixed("grey", [6, 5]))])
for name, image in ("colour", colour), ("grey", grey), ("bytes", (colour * 99 + 99).astype(np.uint8)):
    scipy.misc.imsave("a.png", image)
    show(name, [imread("a.png"), imread("a.png", flatten=True), ndimage.imread("a.png", mode="RGB")])
    show("sizes", [imresize(image, size) for size in ((4, 11), 0.6, 150, [3, 3, 3])])
    show("filters", [imresize(image, (5, 4), interp) for interp in ("nearest", "bicubic", "lanczos")])
    show("others", [scipy.misc.imrotate(image, 30), scipy.misc.bytescale(image, high=99)])
show("alpha", imresize(fixed("alpha", [7, 9, 4]), (5, 12)))
show("floats", [imresize(grey, (3, 3), mode="F"), np.array(scipy.misc.toimage(colour, cmin=-2, cmax=2))])
show("special", [scipy.misc.logsumexp(grey), scipy.misc.comb(5, 2)])
