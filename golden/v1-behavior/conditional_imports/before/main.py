import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import tensorflow as tf
if "--devices" in sys.argv:
    import tensorflow as tf
    print(tf.Session().list_devices())
import tensorflow as tf

print(tf.placeholder(tf.float32, [2]).shape[0].value)
