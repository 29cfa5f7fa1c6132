import numpy as np
from sklearn.manifold import TSNE

image = np.reshape(pixels, shape=(28, 28))
points = TSNE(n_components=2, max_iter=5000).fit_transform(embeddings)
