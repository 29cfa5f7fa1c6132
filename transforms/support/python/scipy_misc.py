"""The image functions that `scipy.misc` had until SciPy 1.2, on Pillow, with the same numbers."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageFilter

_RESAMPLING = {
    "nearest": Image.Resampling.NEAREST,
    "lanczos": Image.Resampling.LANCZOS,
    "bilinear": Image.Resampling.BILINEAR,
    "bicubic": Image.Resampling.BICUBIC,
    "cubic": Image.Resampling.BICUBIC,
}
_MODES_BY_CHANNELS = {3: ("RGB", "YCbCr"), 4: ("RGBA", "CMYK")}


def bytescale(
    data: NDArray[Any],
    cmin: float | None = None,
    cmax: float | None = None,
    high: float = 255,
    low: float = 0,
) -> NDArray[np.uint8]:
    """Stretches `cmin..cmax`, by default the data's own range, over `low..high`.

    Bytes are returned as they are.
    """
    if data.dtype == np.uint8:
        return data
    if not 0 <= low <= high <= 255:
        raise ValueError("bytescale needs 0 <= low <= high <= 255")
    smallest = data.min() if cmin is None else cmin
    spread = (data.max() if cmax is None else cmax) - smallest
    if spread < 0:
        raise ValueError("bytescale needs cmin <= cmax")
    # A Python float, so that float32 data stays float32, as it did before NumPy 2.
    factor = float(high - low) / float(spread or 1)
    stretched = np.clip((data - smallest) * factor + low, low, high)
    return np.asarray(stretched + 0.5, np.uint8)


def toimage(
    arr: ArrayLike,
    high: float = 255,
    low: float = 0,
    cmin: float | None = None,
    cmax: float | None = None,
    pal: ArrayLike | None = None,
    mode: str | None = None,
    channel_axis: int | None = None,
) -> Image.Image:
    """An image of the array. Anything but bytes is stretched, except in modes F and 1."""
    data = np.asarray(arr)
    if np.iscomplexobj(data) or data.ndim not in (2, 3):
        raise ValueError(f"an array of {data.dtype} with shape {data.shape} is not an image")
    if data.ndim == 3:
        return _colour_image(bytescale(data, cmin, cmax, high, low), mode, channel_axis)
    if mode == "F":
        return Image.fromarray(data.astype(np.float32))
    if mode == "1":
        return Image.fromarray(data > high)
    if mode == "I":
        smallest = data.min() if cmin is None else cmin
        spread = (data.max() if cmax is None else cmax) - smallest
        return Image.fromarray(((data * 1.0 - smallest) * (high - low) / spread + low).astype("i4"))
    if mode not in (None, "L", "P"):
        raise ValueError(f"mode {mode} does not suit an array of two dimensions")
    image = Image.fromarray(bytescale(data, cmin, cmax, high, low))
    if pal is not None or mode == "P":
        greys = np.arange(256).repeat(3)
        image.putpalette(np.asarray(greys if pal is None else pal, np.uint8).tobytes())
    return image


def _colour_image(data: NDArray[np.uint8], mode: str | None, axis: int | None) -> Image.Image:
    if axis is None:  # The first axis of three, or else of four, even where it is the height.
        axis = next((data.shape.index(size) for size in (3, 4) if size in data.shape), -1)
    pixels = np.moveaxis(data, axis, -1)
    height, width, channels = pixels.shape
    modes = _MODES_BY_CHANNELS.get(channels, ())
    if not modes or mode not in (None, *modes):
        raise ValueError(f"an array of shape {data.shape} is not an image of mode {mode or 'RGB'}")
    return Image.frombytes(mode or modes[0], (width, height), pixels.tobytes())


def fromimage(im: Image.Image, flatten: bool = False, mode: str | None = None) -> NDArray[Any]:
    """The pixels of an image. A palette is looked up, and `flatten` gives grey floats."""
    if mode is None and im.mode == "P":
        mode = "RGBA" if "transparency" in im.info else "RGB"
    if mode not in (None, im.mode):
        im = im.convert(mode)
    if flatten or im.mode == "1":
        im = im.convert("F" if flatten else "L")
    return np.array(im)


def imread(name: Any, flatten: bool = False, mode: str | None = None) -> NDArray[Any]:
    with Image.open(name) as image:
        return fromimage(image, flatten, mode)


def imsave(name: Any, arr: ArrayLike, format: str | None = None) -> None:
    toimage(arr, channel_axis=2).save(name, format)


def imresize(
    arr: ArrayLike, size: Any, interp: str = "bilinear", mode: str | None = None
) -> NDArray[Any]:
    """`size` is a percentage if an integer, a fraction if a float, or else (height, width)."""
    image = toimage(arr, mode=mode)
    if isinstance(size, int | np.signedinteger):
        size = size / 100
    if isinstance(size, float | np.floating):
        size = image.height * float(size), image.width * float(size)
    return fromimage(_resized(image, int(size[1]), int(size[0]), _RESAMPLING[interp]))


def _resized(image: Image.Image, width: int, height: int, resample: int) -> Image.Image:
    """The width first. Pillow now picks the order of its two passes, and rounds between them."""
    if resample == Image.Resampling.NEAREST or image.size == (width, height):
        return image.resize((width, height), resample)
    weighted = image.convert("RGBa") if image.mode == "RGBA" else image
    narrow = weighted.resize((width, image.height), resample)
    return narrow.resize((width, height), resample).convert(image.mode)


def imrotate(arr: ArrayLike, angle: float, interp: str = "bilinear") -> NDArray[Any]:
    return fromimage(toimage(arr).rotate(angle, _RESAMPLING[interp]))


def imfilter(arr: ArrayLike, ftype: str) -> NDArray[Any]:
    return fromimage(toimage(arr).filter(getattr(ImageFilter, ftype.upper())))


def imshow(arr: ArrayLike) -> None:
    toimage(arr).show()
