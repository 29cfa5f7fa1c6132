import tensorflow as tf

for value in iter(tf.data.Dataset.range(2)):
    print(int(value))
