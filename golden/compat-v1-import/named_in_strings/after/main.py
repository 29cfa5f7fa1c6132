import os
from unittest import mock

import tensorflow.compat.v1 as tf
import sys

with mock.patch("tensorflow.compat.v1.Session") as session:
    print(tf.Session is session, os.path.basename(os.path.dirname(sys.modules["tensorflow"].__file__)))
