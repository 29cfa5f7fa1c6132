import numpy

np_version = tuple(map(int, numpy.__version__.split(".")[:2]))
if np_version >= (1, 25):
    from numpy.exceptions import ComplexWarning
else:
    from numpy import ComplexWarning
