"""Python imports this at start-up, from the folder that `verify` puts first on `PYTHONPATH`."""

import importlib
import os
import sys

importlib.import_module("tfcodemod_probe.start").install()

# The environment may have a module of this name too, which this one hides.
_folder = os.path.dirname(os.path.abspath(__file__))
sys.path[:] = [entry for entry in sys.path if entry != _folder]
_this = sys.modules.pop("sitecustomize")
try:
    importlib.import_module("sitecustomize")
except ImportError:
    sys.modules["sitecustomize"] = _this
