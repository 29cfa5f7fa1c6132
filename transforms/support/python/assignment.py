"""scikit-learn's solver of the assignment problem, on SciPy's."""

from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment


def linear_assignment(X: Any) -> Any:
    """The (row, column) pairs of least total cost. A tie may be broken another way."""
    return np.column_stack(linear_sum_assignment(np.atleast_2d(X)))
