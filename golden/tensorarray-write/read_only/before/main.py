import collections
import dataclasses
import types
import typing

import attr
import somewhere
import tensorflow as tf

from states import Imported


def new():
    return tf.TensorArray(tf.float32, size=1)


Pair = collections.namedtuple("Pair", "step array")


class Derived(collections.namedtuple("Derived", "array")):
    def put(self):
        self.array.write(0, 1.0)
        return self.array.stack()


class Typed(typing.NamedTuple):
    array: tf.TensorArray = new()


@dataclasses.dataclass(frozen=True)
class Frozen:
    array: tf.TensorArray


@attr.frozen
class FrozenByAttrs:
    array = new()


class Computed:
    def __init__(self):
        self._array = new()

    @property
    def array(self):
        return self._array

    @property
    def arrays(self):
        return [self._array]

    called = property(lambda self: self._array)


def cannot_be_assigned():
    pair, imported, typed, frozen = Pair(0, new()), Imported(new()), Typed(), Frozen(new())
    by_attrs, computed, both = FrozenByAttrs(), Computed(), (new(), new())
    pair.array.write(0, 1.0)
    imported.array.write(0, 1.0)
    typed.array.write(0, 1.0)
    frozen.array.write(0, 1.0)
    by_attrs.array.write(0, 1.0)
    computed.array.write(0, 1.0)
    computed.called.write(0, 1.0)
    computed.arrays[0].write(0, 1.0)
    both[0].write(0, 1.0)
    return pair.array.stack(), imported.array.stack(), frozen.array.stack(), computed.called.stack()


class Guarded:
    array = new()

    def __setattr__(self, name, value):
        raise AttributeError(name)


class Foreign(somewhere.Record):
    array = new()


def cannot_tell(state):
    guarded, foreign = Guarded(), Foreign()
    state.array.write(0, 1.0)
    guarded.array.write(0, 1.0)
    foreign.array.write(0, 1.0)
    return state.array.stack()


@dataclasses.dataclass
class Open:
    array: tf.TensorArray


def can_be_assigned(state):
    state.array = new()
    record, space = Open(new()), types.SimpleNamespace(array=new())
    state.array.write(0, 1.0)
    record.array.write(0, 1.0)
    space.array.write(0, 1.0)
    return state.array.stack(), record.array.stack(), space.array.stack()
