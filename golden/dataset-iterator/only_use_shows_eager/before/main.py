import tensorflow as tf

for value in tf.data.Dataset.range(2).make_one_shot_iterator():
    print(int(value))
