import numpy as np

rows = np.arange(4)
print(np.delete(rows, np.hstack([[], [1]]).astype(int)), np.delete(rows, [1]))
