import tensorflow as tf
from arrays import fixed, show

for start, seed in ("random", 0), ("kmeans_plus_plus", 5):
    with tf.Graph().as_default(), tf.Session() as session:
        points = tf.constant(fixed("points", [30, 2]))
        kmeans = tf.contrib.factorization.KMeans(points, 4, start, random_seed=seed)
        _, _, distances, _, choose_centres, _ = kmeans.training_graph()
        session.run(tf.global_variables_initializer())
        session.run(choose_centres)
        show(start, session.run(distances[0]))
