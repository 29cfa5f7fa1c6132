import h5py
import numpy as np

images = h5py.File("data.h5", "r")["images"].value
record = np.asarray(images).tostring()
