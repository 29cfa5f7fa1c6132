import probe
import tensorflow as tf

x = probe.constant("x", [2, 3, 2])
probe.report(
    [
        tf.reduce_sum(x, reduction_indices=[1]),
        tf.reduce_mean(x, 1, keep_dims=True),
        tf.reduce_max(x, [0, 2], True),
        tf.reduce_prod(x, -1),
        tf.reduce_logsumexp(x, keep_dims=True),
        tf.count_nonzero(x > 0, reduction_indices=0),
    ],
    [x],
)
