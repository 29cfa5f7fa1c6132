import collections

Imported = collections.namedtuple("Imported", ["array"])
