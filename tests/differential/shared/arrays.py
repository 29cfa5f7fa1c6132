"""Fixed arrays and compact printing. It needs only NumPy, so programs of any era can use it."""

import os
import zlib

import numpy as np

# True on the old version. Files written into kept/ then are there for the migrated program.
RECORDING = "RECORDING" in os.environ
SHOWN_IN_FULL = 8


def fixed(name, shape, low=-1.0, high=1.0):
    """A float32 array that depends only on the arguments."""
    random = np.random.RandomState(zlib.crc32(name.encode()))
    return random.uniform(low, high, [int(size) for size in shape]).astype(np.float32)


def show(label, value):
    """Print an array, or each array of a nest, as one line with its type and shape."""
    if isinstance(value, dict):
        for key in sorted(value):
            show(f"{label}.{key}", value[key])
    elif isinstance(value, (list, tuple)):
        for index, item in enumerate(value):
            show(f"{label}.{index}", item)
    else:
        array = np.asarray(value)
        print(label, array.dtype.name, list(array.shape), describe(array.ravel()))


def describe(flat):
    if flat.dtype.kind == "c":
        flat = np.concatenate([flat.real, flat.imag])
    if flat.dtype.kind != "f":
        if flat.size <= 4 * SHOWN_IN_FULL:
            return str(flat.tolist())
        return f"checksum {zlib.crc32(str(flat.tolist()).encode())}"
    if flat.size <= SHOWN_IN_FULL:
        return digits(flat)
    # The weights make the summary depend on the place of every element.
    weighted = np.mean(flat * fixed("weights", flat.shape, 0.0, 2.0), dtype=np.float64)
    size = np.mean(np.abs(flat), dtype=np.float64)
    return f"{digits(flat[:3])} ... {digits(flat[-1:])} summary {digits([weighted, size])}"


def digits(numbers):
    return " ".join(repr(float(f"{float(number):.6g}")) for number in numbers)
