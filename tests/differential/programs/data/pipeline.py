import tensorflow as tf
from arrays import show

dataset = tf.data.Dataset.range(10).filter(lambda n: tf.not_equal(n % 3, 0)).map(lambda n: n * n)
batch = dataset.repeat(2).batch(5).prefetch(1).make_one_shot_iterator().get_next()
with tf.Session() as session:
    try:
        while True:
            show("batch", session.run(batch))
    except tf.errors.OutOfRangeError:
        print("end")
