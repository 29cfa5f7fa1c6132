import tensorflow as tf
from arrays import fixed, show
from estimator_probe import old_checkpoint

points = tf.estimator.inputs.numpy_input_fn(fixed("points", [12, 2]), shuffle=False, num_epochs=1)
model = tf.contrib.factorization.KMeansClustering(3, initial_clusters=fixed("start", [3, 2]), random_seed=1, use_mini_batch=False)
show("centres", model.train(points).cluster_centers())
print([int(index) for index in model.predict_cluster_index(points)])
print(model.get_variable_names())
show("restored", model.evaluate(points, checkpoint_path=old_checkpoint(model)))
