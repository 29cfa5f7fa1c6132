import os
from . import utils
from .formats import text
from . import formats
from .formats import text as _text
from . import shuffle
