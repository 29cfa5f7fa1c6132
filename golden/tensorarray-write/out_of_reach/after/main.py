import tensorflow as tf


def fill(array):
    array.write(0, 1.0)


def second_name():
    first = tf.TensorArray(tf.float32, size=1)
    second = first
    second.write(0, 1.0)
    return first.stack(), second.size()


def loop_variable():
    arrays = [tf.TensorArray(tf.float32, size=1) for _ in range(2)]
    for array in arrays:
        array.write(0, 1.0)
    return [array.stack() for array in arrays]


class Holder:
    def __init__(self):
        self._array = tf.TensorArray(tf.float32, size=4)
        self.pair = (self._array, 0)

    @property
    def array(self):
        return self._array

    def cannot_be_assigned(self):
        self.array.write(0, 1.0)
        self.pair[0].write(0, 1.0)

    def body(self, i):
        self._array.write(i, 1.0)
        return i + 1

    def loop(self):
        return tf.while_loop(lambda i: i < 4, self.body, [0])


@tf.function
def closure_in_graph_loop():
    array = tf.TensorArray(tf.int32, size=3)

    def put(i):
        array.write(i, i)

    for i in tf.range(3):
        put(i)
    return array.stack()


def in_comprehension():
    array = tf.TensorArray(tf.int32, size=3)
    [array.write(i, i) for i in range(3)]
    fill(array)
    return array.stack()
