from .tf_legacy_project import top_level as _top_level  # noqa: F401
from .zoo import *
