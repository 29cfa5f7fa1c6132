"""Patches a library at the moment that the program imports it."""

import functools
import inspect
import re
import sys

from . import log

MYPY = False
if MYPY:
    from .hints import Any, Callable

TENSORFLOW = r"tensorflow(_core)?\.python\."
FUNCTIONS = r"eager\.(def_function|.*\.polymorphic_function)"
# Standalone Keras, the copy inside TensorFlow, and tf-keras.
KERAS = r"(keras(\.src)?|tf_keras\.src|%skeras)\." % TENSORFLOW
LAYERS = KERAS + r"(engine\.(base_layer(_v1)?|topology)|layers\.layer)"
OPTIMIZERS = [
    (KERAS + r"(optimizers|optimizer_v1|optimizers\.optimizer)", "Optimizer"),
    (KERAS + r"(optimizers\.legacy|optimizer_v2)\.optimizer_v2", "OptimizerV2"),
    (TENSORFLOW + r"training\.optimizer", "Optimizer"),
]


class _Watcher(object):
    """An import finder that finds nothing itself, and calls back when a module has loaded."""

    def __init__(self):
        # type: () -> None
        self.patches = []  # type: list[tuple[Any, Callable[[Any], None]]]
        self.surrounds = []  # type: list[tuple[Any, Callable[[Any], None]]]
        self.loading = set()  # type: set[str]

    def wanted(self, name):
        # type: (str) -> list[Callable[[Any], None]]
        return [patch for pattern, patch in self.patches if pattern.match(name)]

    def patch(self, name, module):
        # type: (str, Any) -> None
        for patch in self.wanted(name):
            with log.shielded():
                patch(module)

    def find_spec(self, name, path=None, target=None):
        # type: (str, Any, Any) -> Any
        surrounds = [around for pattern, around in self.surrounds if pattern.match(name)]
        if not (self.wanted(name) or surrounds):
            return None
        others = [f for f in sys.meta_path if f is not self and hasattr(f, "find_spec")]
        for finder in others:
            spec = finder.find_spec(name, path, target)
            if spec is not None:

                def execute(original, module):
                    # type: (Any, Any) -> None
                    load = functools.partial(original, module)
                    for around in surrounds:
                        load = functools.partial(around, load)
                    load()
                    self.patch(name, module)

                wrap(spec.loader, "exec_module", execute)
                return spec
        return None

    # Python 2 knows only these two.

    def find_module(self, name, path=None):
        # type: (str, Any) -> Any
        return self if name not in self.loading and self.wanted(name) else None

    def load_module(self, name):
        # type: (str) -> Any
        self.loading.add(name)
        try:
            __import__(name)
        finally:
            self.loading.remove(name)
        self.patch(name, sys.modules[name])
        return sys.modules[name]


_watcher = _Watcher()


def after_import(pattern, patch):
    # type: (str, Callable[[Any], None]) -> None
    """Calls `patch(module)` for each module whose whole name matches."""
    if not _watcher.patches:
        sys.meta_path.insert(0, _watcher)
    _watcher.patches.append((re.compile("(%s)$" % pattern), patch))
    # A `.pth` file may have imported a module of the standard library before the probe.
    for name, module in list(sys.modules.items()):
        if module is not None and _watcher.patches[-1][0].match(name):
            patch(module)


def around_import(pattern, around):
    # type: (str, Callable[[Any], None]) -> None
    """Has `around(load)` load each module whose whole name matches. Not on Python 2."""
    _watcher.surrounds.append((re.compile("(%s)$" % pattern), around))


def wrap(owner, name, around):
    # type: (Any, str, Callable[..., Any]) -> None
    """Replaces `owner.name(...)` with `around(original, ...)`, where this version has it."""
    original = getattr(owner, name, None)
    if owner is None or original is None or getattr(original, "probe", None) is around:
        return

    def wrapper(*args, **kwargs):
        # type: (*Any, **Any) -> Any
        return around(original, *args, **kwargs)

    known = [each for each in functools.WRAPPER_ASSIGNMENTS if hasattr(original, each)]
    functools.update_wrapper(wrapper, original, known)
    if inspect.isfunction(original) and hasattr(inspect, "signature"):
        try:
            vars(wrapper)["__signature__"] = inspect.signature(original)  # Keras reads signatures.
        except ValueError:  # It wraps a builtin that has none.
            pass
    # The second mark keeps AutoGraph from rewriting the wrapper.
    vars(wrapper).update(probe=around, autograph_info__=None)
    setattr(owner, name, wrapper)


def wrap_method(pattern, class_name, name, around):
    # type: (str, str, str, Callable[..., Any]) -> None
    after_import(pattern, lambda module: wrap(getattr(module, class_name, None), name, around))
