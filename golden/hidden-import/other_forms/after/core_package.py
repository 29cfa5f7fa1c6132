from tensorflow_core.python.ops import math_ops
