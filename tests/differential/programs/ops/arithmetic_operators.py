import probe
import tensorflow as tf

x, y = probe.constant("x", [2, 3]), probe.constant("y", [3], 0.5, 2.0)
probe.report([x + y, 1 - x, x * y, x / y, x // y, x % y, y**x, -x, abs(x)], [x, y])
