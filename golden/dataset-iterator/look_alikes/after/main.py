import tensorflow as tf


class Corpus:
    def make_one_shot_iterator(self):
        return iter([1, 2])


def first(source):
    return next(source.make_one_shot_iterator())


print(next(Corpus().make_one_shot_iterator()))
print(tf.compat.v1.data.make_one_shot_iterator(tf.data.Dataset.range(1)))
