import tensorflow as tf


class Counter:
    def fit(self, iterator):
        return iterator.get_next()


Counter().fit(tf.data.Dataset.range(3).make_one_shot_iterator())
