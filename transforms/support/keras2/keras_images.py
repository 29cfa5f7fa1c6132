"""Private helpers of `keras.preprocessing.image` that now give other results."""

from typing import Any

import numpy as np


def transform_matrix_offset_center(matrix: Any, x: int, y: int) -> Any:
    """Makes a transformation turn about a point that is one pixel past the centre."""
    there, back = np.eye(3), np.eye(3)
    there[:2, 2] = x / 2 + 0.5, y / 2 + 0.5
    back[:2, 2] = -there[:2, 2]
    return there @ matrix @ back
