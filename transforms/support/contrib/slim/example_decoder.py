"""Decoding `tf.train.Example` records into named items, each made by a handler."""

from __future__ import annotations

import abc
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import tensorflow.compat.v1 as tf

from .slim_datasets import DataDecoder

_Features = Mapping[str, Any]


def _dense(feature: Any, default_value: Any = 0) -> tf.Tensor:
    if isinstance(feature, tf.SparseTensor):
        return tf.sparse.to_dense(feature, default_value)
    return feature


class ItemHandler(abc.ABC):
    """Makes one item from the parsed features that `keys` names."""

    def __init__(self, keys: str | Sequence[str]) -> None:
        self._keys = [keys] if isinstance(keys, str) else keys

    @property
    def keys(self) -> Sequence[str]:
        return self._keys

    @abc.abstractmethod
    def tensors_to_item(self, keys_to_tensors: _Features) -> Any:
        """The item."""


class ItemHandlerCallback(ItemHandler):
    def __init__(self, keys: str | Sequence[str], func: Callable[[_Features], Any]) -> None:
        super().__init__(keys)
        self._func = func

    def tensors_to_item(self, keys_to_tensors: _Features) -> Any:
        return self._func(keys_to_tensors)


class BoundingBox(ItemHandler):
    """One row of ymin, xmin, ymax and xmax for each box."""

    def __init__(self, keys: Sequence[str] | None = None, prefix: str = "") -> None:
        super().__init__([prefix + key for key in keys or ("ymin", "xmin", "ymax", "xmax")])
        if len(self.keys) != 4:
            raise ValueError(f"A bounding box has 4 keys, not {keys}")

    def tensors_to_item(self, keys_to_tensors: _Features) -> tf.Tensor:
        sides = [keys_to_tensors[key] for key in self.keys]
        sides = [side.values if isinstance(side, tf.SparseTensor) else side for side in sides]
        return tf.stack(sides, axis=-1)


class Tensor(ItemHandler):
    """A dense tensor, in a fixed shape or in one that other features hold."""

    def __init__(
        self,
        tensor_key: str,
        shape_keys: str | Sequence[str] | None = None,
        shape: Any = None,
        default_value: Any = 0,
    ) -> None:
        if shape_keys and shape is not None:
            raise ValueError("Give either shape_keys or shape")
        super().__init__([tensor_key, *tf.nest.flatten(shape_keys or [])])
        self._shape = shape
        self._default_value = default_value

    def tensors_to_item(self, keys_to_tensors: _Features) -> tf.Tensor:
        feature, *sizes = (keys_to_tensors[key] for key in self.keys)
        shape = tf.reshape([_dense(size) for size in sizes], [-1]) if sizes else self._shape
        tensor = _dense(feature, self._default_value)
        return tensor if shape is None else tf.reshape(tensor, shape)


class LookupTensor(Tensor):
    """A `Tensor` of strings, looked up in a table."""

    def __init__(
        self,
        tensor_key: str,
        table: Any,
        shape_keys: Any = None,
        shape: Any = None,
        default_value: Any = "",
    ) -> None:
        super().__init__(tensor_key, shape_keys, shape, default_value)
        self._table = table

    def tensors_to_item(self, keys_to_tensors: _Features) -> tf.Tensor:
        return self._table.lookup(super().tensors_to_item(keys_to_tensors))


class SparseTensor(ItemHandler):
    """A sparse tensor from features of indices and of values, or its dense form."""

    def __init__(
        self,
        indices_key: str | None = None,
        values_key: str | None = None,
        shape_key: str | None = None,
        shape: Any = None,
        densify: bool = False,
        default_value: Any = 0,
    ) -> None:
        shape_keys = [shape_key] if shape_key else []
        super().__init__([indices_key or "indices", values_key or "values", *shape_keys])
        self._shape, self._densify, self._default_value = shape, densify, default_value

    def tensors_to_item(self, keys_to_tensors: _Features) -> Any:
        indices, values, *sizes = (keys_to_tensors[key] for key in self.keys)
        shape = _dense(sizes[0]) if sizes else self._shape or indices.dense_shape
        last_axis = tf.cast(indices.values, tf.int64)[:, tf.newaxis]
        places = tf.concat([indices.indices[:, :-1], last_axis], 1)
        item = tf.SparseTensor(places, values.values, shape)
        return _dense(item, self._default_value) if self._densify else item


class BackupHandler(ItemHandler):
    """The item of `handler` or, where that is empty, the item of `backup`."""

    def __init__(self, handler: ItemHandler, backup: ItemHandler) -> None:
        super().__init__([*handler.keys, *backup.keys])
        self._handler, self._backup = handler, backup

    def tensors_to_item(self, keys_to_tensors: _Features) -> tf.Tensor:
        item = self._handler.tensors_to_item(keys_to_tensors)
        return tf.cond(
            tf.size(item) > 0, lambda: item, lambda: self._backup.tensors_to_item(keys_to_tensors)
        )


class Image(ItemHandler):
    """An image that is encoded, or whose format is "raw"."""

    def __init__(
        self,
        image_key: str | None = None,
        format_key: str | None = None,
        shape: Any = None,
        channels: int = 3,
        dtype: tf.DType = tf.uint8,
        repeated: bool = False,
        dct_method: str = "",
    ) -> None:
        super().__init__([image_key or "image/encoded", format_key or "image/format"])
        self._shape, self._channels, self._dtype = shape, channels, dtype
        self._repeated, self._dct_method = repeated, dct_method

    def tensors_to_item(self, keys_to_tensors: _Features) -> tf.Tensor:
        data, image_format = (keys_to_tensors[key] for key in self.keys)
        if self._repeated:
            return tf.map_fn(lambda each: self._decode(each, image_format), data, self._dtype)
        return self._decode(data, image_format)

    def _decode(self, data: tf.Tensor, image_format: tf.Tensor) -> tf.Tensor:
        def decode_encoded() -> tf.Tensor:
            pixels = tf.cond(
                tf.image.is_jpeg(data),
                lambda: tf.image.decode_jpeg(data, self._channels, dct_method=self._dct_method),
                lambda: tf.image.decode_image(data, self._channels),
            )
            return tf.cast(pixels, self._dtype)

        is_raw = tf.reduce_any(tf.equal(image_format, ["raw", "RAW"]))
        image = tf.cond(is_raw, lambda: tf.decode_raw(data, self._dtype), decode_encoded)
        if self._shape is not None:
            return tf.reshape(image, self._shape)
        image.set_shape([None, None, self._channels])
        return image


class TFExampleDecoder(DataDecoder):
    def __init__(
        self, keys_to_features: _Features, items_to_handlers: Mapping[str, ItemHandler]
    ) -> None:
        self._keys_to_features = keys_to_features
        self._items_to_handlers = items_to_handlers

    def list_items(self) -> list[str]:
        return list(self._items_to_handlers)

    def decode(
        self, serialized_example: tf.Tensor, items: Sequence[str] | None = None
    ) -> list[tf.Tensor]:
        features = tf.parse_single_example(serialized_example, self._keys_to_features)
        handlers = [self._items_to_handlers[item] for item in items or self.list_items()]
        return [
            each.tensors_to_item({key: features[key] for key in each.keys}) for each in handlers
        ]
