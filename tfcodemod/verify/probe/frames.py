"""Tells the user's code from libraries on the call stack."""

import linecache
import os
import sys

from .log import SETTINGS

MYPY = False
if MYPY:
    from .hints import Any, FrameType, Site

MAX_CODE = 200
_SUPPORT_OPENINGS = ("# Written by tfcodemod", '"""Stands in for libraries')
# The methods in which a layer or an optimizer builds its ops.
_BUILDERS = frozenset(["__call__", "call", "get_updates", "apply_gradients"])
# Whether these have frames of their own depends on the version of Python.
_COMPREHENSIONS = frozenset(["<listcomp>", "<dictcomp>", "<setcomp>"])

_first_folder = os.getcwd()
_paths = {}  # type: dict[str, str | None]
_origins = {}  # type: dict[int, tuple[type, Site | None]]


def begin():
    # type: () -> None
    global _first_folder
    _first_folder = os.getcwd()
    _paths.clear()
    _paths["<string>"] = None


def project_path(filename):
    # type: (str) -> str | None
    if filename not in _paths:
        full = os.path.realpath(os.path.join(_first_folder, filename))
        parts = os.path.relpath(full, SETTINGS["root"]).split(os.sep)
        ours = parts[0] != ".." and os.path.isfile(full) and not _is_library(full, parts)
        _paths[filename] = "/".join(parts) if ours else None
    return _paths[filename]


def _is_library(full, parts):
    # type: (str, list[str]) -> bool
    folder = os.path.dirname(full)
    if os.path.basename(folder).startswith("tf_legacy"):
        return linecache.getline(os.path.join(folder, "__init__.py"), 1).startswith(
            _SUPPORT_OPENINGS
        )
    return "site-packages" in parts


def site_at(filename, line, function):
    # type: (str, int, str) -> Site | None
    path = project_path(filename)
    if path is None:
        return None
    code = linecache.getline(os.path.join(SETTINGS["root"], path), line)  # type: Any
    if isinstance(code, bytes):
        code = code.decode("utf-8", "replace")
    return path, line, function, code.strip()[:MAX_CODE]


def site_of(frame):
    # type: (FrameType) -> Site | None
    owner = frame
    while owner.f_code.co_name in _COMPREHENSIONS and owner.f_back:
        owner = owner.f_back
    return site_at(frame.f_code.co_filename, frame.f_lineno, owner.f_code.co_name)


def stack():
    # type: () -> tuple[list[FrameType], Site | None]
    """The library frames under the user's innermost one, innermost first, and the user's site."""
    libraries = []  # type: list[FrameType]
    frame = sys._getframe(1)  # type: FrameType | None
    while frame is not None:
        code = frame.f_code
        if project_path(code.co_filename):
            return libraries, site_of(frame)
        if code.co_filename == "<string>" and module_of(frame) == "__main__":
            return libraries, ("<command>", frame.f_lineno, code.co_name, "")
        if not module_of(frame).startswith(__name__.partition(".")[0]):
            libraries.append(frame)
        frame = frame.f_back
    return libraries, None


def module_of(frame):
    # type: (FrameType) -> str
    return frame.f_globals.get("__name__") or ""


def origin():
    # type: () -> Site | None
    """The line that is to answer for what is being built.

    That is the line that made the layer or optimizer at work, where its arguments are, and
    otherwise the user's innermost line.
    """
    libraries, site = stack()
    for frame in libraries:
        if frame.f_code.co_name in _BUILDERS:
            builder_site = made_at(frame.f_locals.get("self"))
            if builder_site:
                return builder_site
    return site


def made_at(builder):
    # type: (Any) -> Site | None
    kind, site = _origins.get(id(builder), (None, None))
    return site if kind is type(builder) else None


def remember_origin(original, builder, *args, **kwargs):
    # type: (Any, Any, *Any, **Any) -> None
    """Wraps the `__init__` of a layer or optimizer."""
    _origins[id(builder)] = type(builder), origin()
    original(builder, *args, **kwargs)
