"""Image augmentation as it was before Keras 2.9."""

from typing import Any

import numpy as np
from scipy import ndimage
from tensorflow.keras.preprocessing import image

_MOVES = {"theta": 0, "tx": 0, "ty": 0, "shear": 0, "zx": 1, "zy": 1}


class ImageDataGenerator(image.ImageDataGenerator):  # type: ignore[misc]
    """`height_shift_range` moves rows, and `width_shift_range` columns. Keras now swaps them."""

    def apply_transform(self, x: Any, transform_parameters: Any) -> Any:
        given = {name: transform_parameters.get(name, still) for name, still in _MOVES.items()}
        if given != _MOVES:
            x = self._moved(np.moveaxis(x, self.channel_axis - 1, 0), **given)
        return super().apply_transform(x, {**transform_parameters, **_MOVES})

    def _moved(self, x: Any, theta: Any, tx: Any, ty: Any, shear: Any, zx: Any, zy: Any) -> Any:
        theta, shear = np.deg2rad([theta, shear])
        turn = np.array([[np.cos(theta), -np.sin(theta)], [np.sin(theta), np.cos(theta)]])
        matrix = turn @ [[1, -np.sin(shear)], [0, np.cos(shear)]] @ np.diag([zx, zy])
        center = np.array(x.shape[1:]) / 2 + 0.5
        offset = center + turn @ [tx, ty] - matrix @ center
        options = {"order": self.interpolation_order, "mode": self.fill_mode, "cval": self.cval}
        channels = [ndimage.affine_transform(one, matrix, offset, **options) for one in x]
        return np.stack(channels, self.channel_axis - 1)
