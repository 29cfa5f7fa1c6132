import probe
import tensorflow as tf

def rows():
    for n in range(6):
        yield {"n": n, "half": n / 2}


dataset = tf.data.Dataset.from_generator(rows, {"n": tf.int32, "half": tf.float32}).shuffle(6, seed=3)
probe.report(dataset.batch(6).make_one_shot_iterator().get_next(), gradients=False)
