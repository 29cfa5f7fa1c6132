import tensorflow as tf
from arrays import fixed, show
from estimator_probe import old_checkpoint


def model_fn(features, labels, mode):
    guess = tf.layers.dense(features, 1, kernel_initializer=tf.ones_initializer())
    loss = tf.losses.mean_squared_error(labels, guess)
    step = tf.train.MomentumOptimizer(0.1, 0.9).minimize(loss, tf.train.get_global_step())
    return tf.estimator.EstimatorSpec(mode, loss=loss, train_op=step)


def dataset():
    return tf.data.Dataset.from_tensors((fixed("x", [4, 3]), fixed("y", [4, 1]))).repeat()


config = tf.estimator.RunConfig("model", train_distribute=tf.contrib.distribute.MirroredStrategy(num_gpus=0))
model = tf.estimator.Estimator(model_fn, config=config)
specs = tf.estimator.TrainSpec(dataset, 3), tf.estimator.EvalSpec(dataset, 1)
show("scores", tf.estimator.train_and_evaluate(model, *specs)[0])
print(model.get_variable_names())
show("restored", model.evaluate(dataset, 1, checkpoint_path=old_checkpoint(model)))
