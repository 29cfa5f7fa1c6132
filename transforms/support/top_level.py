"""Makes `import tf_legacy` work where this folder lies inside a package, and not on `sys.path`."""

import importlib.machinery
import importlib.util
import sys
from pathlib import Path

_folder = Path(__file__).parent
_spec = importlib.machinery.PathFinder.find_spec(_folder.name, [str(_folder.parent)])
if _spec and _spec.loader and _spec.name not in sys.modules:
    sys.modules[_spec.name] = importlib.util.module_from_spec(_spec)
    _spec.loader.exec_module(sys.modules[_spec.name])
