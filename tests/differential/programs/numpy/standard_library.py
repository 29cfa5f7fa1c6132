import collections
import fractions
import imp
import inspect
import random
import time
from distutils.util import strtobool
from distutils.version import LooseVersion

import tensorflow as tf


def scaled(x, twice=False, *rest, **options):
    return x * (2 if twice else 3)


with open("settings.py", "w") as file:
    file.write("SIZE = 4\n")
size = imp.load_source("settings", "settings.py").SIZE
with tf.Session() as sess:
    print(sess.run(scaled(tf.constant(size), twice=True)), time.clock() >= 0)
spec = inspect.getargspec(scaled)
print(len(spec.args), spec.varargs, spec.keywords, spec.defaults, fractions.gcd(12, 18))
print(isinstance([], collections.Iterable), strtobool("Yes"), LooseVersion("1.10.0rc1") > "1.9")
random.seed(1)
print(random.sample({1, 2, 3, 4}, 2))
