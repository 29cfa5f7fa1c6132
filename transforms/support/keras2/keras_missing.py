"""Names of old Keras that have no replacement: they can be imported, and fail when used."""

from .. import missing

__getattr__ = missing.__getattr__
