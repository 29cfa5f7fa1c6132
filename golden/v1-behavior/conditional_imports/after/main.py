import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import tensorflow.compat.v1 as tf
if "--devices" in sys.argv:
    import tensorflow.compat.v1 as tf

    tf.disable_v2_behavior()
    print(tf.Session().list_devices())
import tensorflow.compat.v1 as tf

tf.disable_v2_behavior()

print(tf.placeholder(tf.float32, [2]).shape[0].value)
