import tensorflow as tf


def hides_the_builtin(dataset):
    iter = tf.compat.v1.data.make_one_shot_iterator(dataset)
    return iter.get_next().numpy()


dataset = tf.data.Dataset.range(2)
print(hides_the_builtin(dataset), tf.compat.v1.data.get_output_types(dataset).name)
iterator = iter(dataset)
try:
    while True:
        print(iterator.get_next().numpy())
except tf.errors.OutOfRangeError:
    print("done")
