import probe
import tensorflow as tf

features = {"age": tf.constant([[20.0], [50.0]]), "town": tf.constant([["a"], ["c"]])}
age = tf.feature_column.numeric_column("age")
town = tf.feature_column.categorical_column_with_vocabulary_list("town", ["a", "b", "c"])
columns = [tf.feature_column.bucketized_column(age, [30]), tf.feature_column.embedding_column(town, 2)]
probe.report([tf.feature_column.input_layer(features, columns), tf.feature_column.linear_model(features, [town])])
