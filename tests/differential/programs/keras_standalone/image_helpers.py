# pins: tensorflow==1.15.5 keras==2.2.4
import numpy as np
from keras_preprocessing.image import affine_transformations as affine

print(affine.transform_matrix_offset_center(np.array([[0, 1, 2], [3, 0, 1], [0, 0, 1]]), 3, 6))
print(affine.apply_affine_transform(np.arange(6.0).reshape(2, 3, 1), theta=30).ravel())
