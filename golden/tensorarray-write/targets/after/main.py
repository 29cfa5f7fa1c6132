import tensorflow as tf

from arrays import filled, new_array


class Recorder:
    def __init__(self):
        self.values = new_array(2)

    def record(self, i, value):
        self.values = self.values.write(i, value)


def by_closure():
    array = new_array(2)

    def put(i, value):
        """Stores one value."""
        nonlocal array
        array = array.write(i, value)
        array = array.write(i + 1, value + 1)

    put(0, 3.0)
    return array.stack()


def by_loop_variable():
    def body(i, array):
        array = array.write(i, tf.cast(i, tf.float32))
        return i + 1, array

    return tf.while_loop(lambda i, _: i < 2, body, [0, new_array(2)])[1].stack()


def by_other_methods():
    arrays = [new_array(2), new_array(2)]
    arrays[0] = arrays[0].unstack([5.0, 6.0])
    arrays[1] = arrays[1].scatter([1, 0], [7.0, 8.0])
    chained = new_array(2)
    chained = chained.write(0, 1.0).write(1, 2.0)
    return arrays[0].stack() + arrays[1].stack() + chained.stack()


def by_helper():
    array = tf.TensorArray(tf.float32, size=1)
    array = filled(array)
    return array.stack()


recorder = Recorder()
recorder.record(0, 1.0)
recorder.record(1, 2.0)
results = [by_closure(), by_loop_variable(), by_other_methods(), by_helper()]
with tf.Session() as session:
    print([result.tolist() for result in session.run([recorder.values.stack()] + results)])
