"""The ways to TensorFlow's flags."""

FLAG_MODULES = ("tensorflow.flags", "tensorflow.app.flags", "tensorflow.python.platform.flags")
FLAGS = frozenset(f"{module}.FLAGS" for module in FLAG_MODULES)
