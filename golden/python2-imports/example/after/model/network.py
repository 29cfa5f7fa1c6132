from . import layers
from .config import SIZE
