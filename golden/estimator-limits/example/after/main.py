import tensorflow as tf

strategy = tf.distribute.experimental.MultiWorkerMirroredStrategy()
config = tf.estimator.RunConfig(train_distribute=strategy)
trees = tf.estimator.BoostedTreesClassifier([], n_batches_per_layer=1, config=config)
