import os
from unittest import mock

import tensorflow as tf

with mock.patch("tensorflow.Session") as session:
    print(tf.Session is session, os.path.basename(os.path.dirname(tf.__file__)))
