import tensorflow as tf

tf.summary.scalar("loss", tf.placeholder(tf.float32, []))
writer = tf.summary.FileWriter("logs")
model = tf.estimator.LinearRegressor([tf.feature_column.numeric_column("x")])
