import numpy as np
import tensorflow as tf
from arrays import fixed, show
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import OneHotEncoder

with tf.Session() as sess:
    points = sess.run(tf.constant(fixed("points", [12, 2])) + np.repeat([[0], [9], [18]], 4, 0))
show("centres", np.sort(KMeans(3, random_state=0).fit(points).cluster_centers_, 0))
show("one hot", OneHotEncoder(sparse=False).fit_transform([[0], [2], [1]]))
vectorizer = CountVectorizer()
vectorizer.fit(["the cat", "the dog"])
print(vectorizer.get_feature_names() + ["more"])
