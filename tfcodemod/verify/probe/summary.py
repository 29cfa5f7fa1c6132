"""Describes a result of any size in a few numbers."""

import importlib
import zlib

MYPY = False
if MYPY:
    from .hints import Any, Site

SAMPLE = 32
CHUNK = 1 << 20
MAX_TEXT = 80


def describe(label, result, site=None):
    # type: (str, Any, Site | None) -> list[dict[str, Any]]
    """One summary for each array in a nest of lists and dictionaries."""
    if result is None:
        return []
    if isinstance(result, dict):
        parts = [("%s[%r]" % (label, str(key)), result[key]) for key in sorted(result, key=str)]
    elif isinstance(result, (list, tuple)):
        parts = [("%s[%d]" % (label, index), part) for index, part in enumerate(result)]
    elif hasattr(result, "row_splits"):
        parts = [(label + ".values", result.values), (label + ".row_splits", result.row_splits)]
    elif hasattr(result, "dense_shape"):
        parts = [(label + ".values", result.values), (label + ".indices", result.indices)]
    else:
        return [summarise(label, result, site)]
    return [value for name, part in parts for value in describe(name, part, site)]


def summarise(label, result, site=None):
    # type: (str, Any, Site | None) -> dict[str, Any]
    numpy = importlib.import_module("numpy")
    array = numpy.asarray(result.numpy() if hasattr(result, "numpy") else result)
    flat = array.reshape(-1)
    value = {"label": label, "site": site, "shape": array.shape}  # type: dict[str, Any]
    if flat.dtype.kind in "OSU":
        texts = [_bytes_of(item) for item in flat]
        sample = [text[:MAX_TEXT].decode("utf-8", "replace") for text in texts[:SAMPLE]]
        return dict(value, type="text", sample=sample, figures={"checksum": _checksum(texts)})
    if flat.dtype.kind in "biu":
        chunks = (
            flat[at : at + CHUNK].astype("<i8").tobytes() for at in range(0, flat.size, CHUNK)
        )
        figures = {"checksum": _checksum(chunks)}
        return dict(
            value, type="integer", sample=_sample(flat).astype("i8").tolist(), figures=figures
        )
    if flat.dtype.kind == "c":
        flat = numpy.ascontiguousarray(flat).view(flat.real.dtype)
    if flat.dtype.names:  # Quantised types and resource handles.
        return summarise(label, flat[flat.dtype.names[0]], site)
    figures = _figures(numpy, flat) if flat.size > SAMPLE else {}
    return dict(value, type="float", sample=_sample(flat).astype("f8").tolist(), figures=figures)


def _sample(flat):
    # type: (Any) -> Any
    count = min(SAMPLE, flat.size)
    return flat[[index * flat.size // count for index in range(count)]]


def _bytes_of(item):
    # type: (Any) -> bytes
    if isinstance(item, bytes):
        return item
    # Any other object's text may hold its address.
    text = item if hasattr(item, "encode") else type(item).__name__
    return bytes(text.encode("utf-8", "backslashreplace"))


def _checksum(chunks):
    # type: (Any) -> int
    total = 0
    for chunk in chunks:
        total = zlib.crc32(b"\0", zlib.crc32(chunk, total))
    return total & 0xFFFFFFFF


def _figures(numpy, flat):
    # type: (Any, Any) -> dict[str, Any]
    """Figures to which every element adds. The weighted sum changes when elements move."""
    total = squares = weighted = 0.0
    low, high, not_finite = float("inf"), float("-inf"), 0
    for start in range(0, flat.size, CHUNK):
        chunk = flat[start : start + CHUNK].astype("f8")
        finite = numpy.isfinite(chunk)
        not_finite += int(chunk.size - finite.sum())
        chunk[~finite] = 0
        places = numpy.arange(start, start + chunk.size, dtype="i8")
        weights = (places * places % 65521 * 40503 + places) % 65521 / 32760.0 - 1
        total += float(chunk.sum())
        squares += float(chunk.dot(chunk))
        weighted += float(chunk.dot(weights))
        low, high = min(low, float(chunk.min())), max(high, float(chunk.max()))
    return {
        "mean": total / flat.size,
        "root mean square": (squares / flat.size) ** 0.5,
        "minimum": low,
        "maximum": high,
        "weighted sum": weighted / flat.size**0.5,
        "count of NaN and infinity": not_finite,
    }
