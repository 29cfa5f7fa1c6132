import struct

import tensorflow as tf


class Trainer:
    def experimental_run_v2(self, step):
        self.auto_shard = tf.placeholder(tf.bool)


Trainer().experimental_run_v2(struct.Struct("f").pack(1.0))
