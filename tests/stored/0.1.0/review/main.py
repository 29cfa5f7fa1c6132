import numpy as np

print('own', float(1))
print np.int(2)
print 7L
