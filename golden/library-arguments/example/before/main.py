import numpy as np
from sklearn.manifold import TSNE

image = np.reshape(pixels, newshape=(28, 28))
points = TSNE(n_components=2, n_iter=5000).fit_transform(embeddings)
