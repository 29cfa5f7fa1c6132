import h5py
import numpy as np

images = h5py.File("data.h5", "r")["images"][()]
record = np.asarray(images).tobytes()
