import numpy as np
from tf_legacy.assignment import linear_assignment

costs = np.array([[4.0, 1.0], [2.0, 7.0], [3.0, 0.5]])
print(linear_assignment(costs).tolist(), linear_assignment(costs.T).tolist())
print(linear_assignment(np.zeros((0, 2))).shape)
