"""Writes the names and signatures of the installed TensorFlow and Keras as JSON.

    python survey_install.py OUTPUT ROOT...

`generate_tables.py` runs this on each interpreter, so it must be valid Python 3.6. The root
`private` stands for the modules under tensorflow.python, tensorflow.core and their like.
"""

import importlib
import inspect
import json
import os
import re
import sys
from typing import Any, Dict, Iterator, List, Optional, Tuple

PRIVATE_PACKAGES = ("compiler", "core", "python", "tools")
NOT_WALKED = {"compat", "contrib", "estimator", "examples", "keras", "src", *PRIVATE_PACKAGES}
FUTURE_IMPORTS = {"absolute_import", "annotations", "division", "print_function"}
# Importing these would run tests, load Keras a second time or register an op twice, which aborts.
NOT_IMPORTED = re.compile(
    r"_test$|\._[^.]*$|\.(keras|estimator|kernel_tests|examples|tf2xla|pip_package|docs)\b"
)
MAX_DEPTH = 6


def parameters(member: Any) -> Optional[List[str]]:
    """Each parameter as a signature spells it, without annotations."""
    try:
        signature = inspect.signature(member.__init__ if inspect.isclass(member) else member)
    except (TypeError, ValueError):
        return None
    plain = (each.replace(annotation=each.empty) for each in signature.parameters.values())
    return [re.sub(r" at 0x\w+", "", str(each)) for each in plain if each.name != "self"]


def identity(member: Any) -> int:
    """Equal for a function and for the same function under a decorator."""
    return id(inspect.unwrap(member) if inspect.isfunction(member) else member)


def members(owner: Any) -> Iterator[Tuple[str, Any]]:
    for name in sorted(set(dir(owner)) - FUTURE_IMPORTS):
        if not name.startswith("__"):
            try:
                yield name, getattr(owner, name)
            except Exception:  # Lazy attributes fail in many ways, and then they do not exist.
                continue


class Survey:
    def __init__(self) -> None:
        self.names: Dict[str, Dict[str, Any]] = {}
        self.alive: List[Any] = []  # An id is unique only while its object lives.

    def add(self, name: str, member: Any) -> None:
        self.alive.append(member)
        entry: Dict[str, Any] = {"kind": "value", "id": identity(member)}
        if inspect.ismodule(member):
            entry["kind"] = "module"
        elif callable(member):
            entry["kind"] = "class" if inspect.isclass(member) else "function"
            entry["parameters"] = parameters(member)
            entry["home"] = str(getattr(member, "__module__", ""))
        self.names[name] = entry

    def walk_public(self, path: str, module: Any, parents: Tuple[Any, ...] = ()) -> None:
        self.add(path, module)
        self.names[path]["walked"] = True
        for name, member in members(module):
            if name.startswith("_"):
                continue
            self.add(f"{path}.{name}", member)
            # What `dir` shows of a message class depends on the protobuf release.
            if inspect.isclass(member) and not hasattr(member, "DESCRIPTOR"):
                for attribute, value in members(member):
                    if not attribute.startswith("_"):
                        self.add(f"{path}.{name}.{attribute}", value)
            elif inspect.ismodule(member) and self.is_namespace(path, name, member, parents):
                self.walk_public(f"{path}.{name}", member, (*parents, module))

    def is_namespace(self, path: str, name: str, module: Any, parents: Tuple[Any, ...]) -> bool:
        if module in parents or len(parents) >= MAX_DEPTH:
            return False
        if path.endswith("compat") and name in ("v1", "v2"):
            return False
        if not parents and name in NOT_WALKED - {"compat"}:
            return False
        home = module.__name__
        is_generated = any(part in home for part in ("._api.", ".api.", "._tf_keras."))
        if hasattr(module, "_load") or is_generated or name == "flags":
            return True
        # Before the API was generated, a namespace is an ordinary module that imports others.
        is_own = home.startswith(("tensorflow", "keras", "tf_keras"))
        return is_own and (home == f"{path}.{name}" or len(parents) < 1 or name == "rnn_cell")

    def import_gives(self, path: str) -> str:
        """Whether `import path` fails, or gives the same members as the attribute does."""
        if not self.names[path].get("walked"):
            return "unknown"
        try:
            module = importlib.import_module(path)
        except Exception:
            return "error"
        known = ((self.names.get(f"{path}.{name}"), member) for name, member in members(module))
        differ = (
            entry.get("id") != identity(member)
            for entry, member in known
            if entry and callable(member)
        )
        lacks_flags = f"{path}.flags" in self.names and not hasattr(module, "flags")
        return "other" if lacks_flags or any(differ) else "same"

    def walk_private(self) -> None:
        for path in private_modules():
            if NOT_IMPORTED.search(path):
                self.names[path] = {"kind": "unread module"}
                continue
            try:
                module = importlib.import_module(path)
            except BaseException:  # It needs a package that is absent, or it is a script.
                self.names[path] = {"kind": "unread module"}
                continue
            self.add(path, module)
            self.names[path]["walked"] = True
            for name, member in members(module):
                if f"{path}.{name}" not in self.names:
                    self.add(f"{path}.{name}", member)


def private_modules() -> Iterator[str]:
    inner = inspect.getfile(importlib.import_module("tensorflow.python"))
    root = os.path.dirname(os.path.dirname(inner))
    for package in PRIVATE_PACKAGES:
        for folder, _, files in sorted(os.walk(os.path.join(root, package))):
            prefix = "tensorflow." + os.path.relpath(folder, root).replace(os.sep, ".")
            for stem, extension in map(os.path.splitext, sorted(files)):
                if extension == ".py" or (extension == ".so" and not stem.startswith("lib")):
                    yield prefix if stem == "__init__" else f"{prefix}.{stem}"


def resolve(path: str) -> Any:
    """By attribute, since an import can give another object."""
    first, *rest = path.split(".")
    found = importlib.import_module(first)
    for name in rest:
        found = getattr(found, name)
    return found


def main(output: str, *roots: str) -> None:
    survey = Survey()
    for root in roots:
        if root == "private":
            survey.walk_private()
        else:
            survey.walk_public(root, resolve(root))
    for name, entry in survey.names.items():
        if entry["kind"] == "module" and name.startswith("tensorflow."):
            entry["imported"] = survey.import_gives(name)
    packages = [name for name in ("tensorflow", "keras", "tf_keras") if name in roots]
    versions = {name: resolve(name).__version__ for name in packages}
    with open(output, "w", encoding="utf-8") as file:
        json.dump({"versions": versions, "names": survey.names}, file)


if __name__ == "__main__":
    main(*sys.argv[1:])
