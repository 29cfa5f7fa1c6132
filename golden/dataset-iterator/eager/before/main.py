import tensorflow as tf


def hides_the_builtin(dataset):
    iter = dataset.make_one_shot_iterator()
    return iter.get_next().numpy()


dataset = tf.data.Dataset.range(2)
print(hides_the_builtin(dataset), dataset.output_types.name)
iterator = dataset.make_one_shot_iterator()
try:
    while True:
        print(iterator.get_next().numpy())
except tf.errors.OutOfRangeError:
    print("done")
