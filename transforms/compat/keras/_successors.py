"""Where each name of an old Keras is found in tf-keras."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from tfcodemod.names.dotted import SUPPORT_PACKAGE, V1, V2, canonical, is_under, prefixes
from tfcodemod.names.keras import Api, has, modules_of

from ._release import Release, changes

V1_KERAS, V2_KERAS, TF_KERAS = f"{V1}.keras", "tensorflow.keras", "tf_keras"
_OTHER_ROOTS = {
    "keras_applications": "keras.applications",
    "keras_preprocessing": "keras.preprocessing",
    "tensorflow.optimizers": "keras.optimizers",
}
_OPTIMIZERS = f"{SUPPORT_PACKAGE}.keras_optimizers"
_OLD_OPTIMIZERS = "Adadelta Adagrad Adam Adamax Nadam RMSprop SGD".split()
_IN_OPTIMIZERS = {
    *_OLD_OPTIMIZERS,
    *map(str.lower, _OLD_OPTIMIZERS),
    *"Optimizer TFOptimizer deserialize get serialize".split(),
}
_COMMON_HOMES = ("keras.layers", "keras.models", "keras.utils")
_ADVICE = "Check its spelling, or write what it did with the public API."


class Origin(NamedTuple):
    """What decides a successor, beside the name."""

    release: Release
    has_old_optimizers: bool  # those that are now under `optimizers.legacy`
    reaches_into_callbacks: bool = False


class Successor(NamedTuple):
    """`rest` counts the last parts of the name that stay. `target` is empty if it is gone."""

    target: str
    rest: int = 0


def keras_name(spelled: str) -> str:
    """The canonical name of a part of Keras; nothing for anything else."""
    for root, name in _OTHER_ROOTS.items():
        if is_under(spelled, root):
            return name + spelled[len(root) :]
    name = canonical(spelled)
    return name if is_under(name, "keras") and not is_under(name, "keras.estimator") else ""


@lru_cache(maxsize=8192)
def successor_of(spelled: str, origin: Origin) -> Successor:
    name = keras_name(spelled)
    if is_under(name, "keras.src"):
        return Successor(TF_KERAS + name.removeprefix("keras"))
    finder = _Finder(spelled, origin)
    parts = name.split(".")
    module = "keras"
    for position, part in enumerate(parts[1:], 1):
        rest = len(parts) - position - 1
        if not finder.is_module(f"{module}.{part}"):
            if target := finder.member(module, part):
                return Successor(target, rest)
            # It may be a module of a release that no table has.
            further = finder.member(module, parts[position + 1]) if rest and part.islower() else ""
            return Successor(further, rest - 1) if further else Successor("", rest)
        module = f"{module}.{part}"
    return Successor(finder.module(module))


def advice_on(member: str) -> str:
    found = (text for names, text in changes("advice").items() if member in names.split())
    return next(found, _ADVICE)


class _Finder:
    def __init__(self, spelled: str, origin: Origin) -> None:
        self._origin = origin
        self._is_plain = spelled.startswith("keras")
        is_explicit = is_under(spelled, TF_KERAS) or is_under(spelled, V2)
        if "._v1." in spelled or is_under(spelled, V1):
            self._root = V1_KERAS
        elif is_explicit:
            self._root = TF_KERAS if is_under(spelled, TF_KERAS) else f"{V2}.keras"
        elif origin.release.on_tensorflow_1:
            self._root = V1_KERAS
        else:
            self._root = TF_KERAS if self._is_plain else V2_KERAS
        self._api = Api.V1 if self._root == V1_KERAS else Api.V2
        self._is_standalone = self._is_plain and origin.release.on_tensorflow_1

    def is_module(self, name: str) -> bool:
        if name in modules_of(self._api) or name.removeprefix("keras.") in changes("modules"):
            return True
        module, _, member = name.rpartition(".")
        is_function = member in modules_of(self._api).get(module, ())
        is_alias = module == "keras.optimizers" and self._is_standalone
        return name in _all_modules() and not (is_function or is_alias)

    def module(self, name: str) -> str:
        if name == "keras.optimizers" and self._is_standalone:
            return _OPTIMIZERS
        if moved := changes("modules").get(name.removeprefix("keras.")):
            return self._row(moved)
        if public := self._public(name):
            return public
        if name in modules_of(Api.PRIVATE) and not name.startswith("keras.layers."):
            return _private(name)
        return self.module(name.rpartition(".")[0])

    def member(self, module: str, member: str) -> str:
        if replaced := self._replaced(member):
            return replaced
        if member == "__version__":
            return f"{TF_KERAS}.{member}"
        if module == f"keras.applications.{member}":  # the module that standalone Keras wrapped
            return _private(module)
        if module == "keras.optimizers":
            if self._is_standalone and member in _IN_OPTIMIZERS:
                return f"{_OPTIMIZERS}.{member}"
            member = next((name for name in _OLD_OPTIMIZERS if name.lower() == member), member)
            is_class = has(Api.V2, f"keras.optimizers.legacy.{member}") and member[0].isupper()
            if self._origin.has_old_optimizers and self._api is Api.V2 and is_class:
                module = "keras.optimizers.legacy"
        return next(filter(None, self._places(module, member)), "")

    def _replaced(self, member: str) -> str:
        """Where a name that tf-keras still has does something else, or raises an error."""
        release = self._origin.release
        sections = {
            "refused": True,
            "changed_since_2_2": self._is_standalone and release.version < (2, 3),
            "changed_in_2_9": release.version < (2, 9),
            "for_their_insides": self._is_standalone and self._origin.reaches_into_callbacks,
        }
        rows = (changes(name).get(member, "") for name, holds in sections.items() if holds)
        return next(filter(None, rows), "")

    def _places(self, module: str, member: str) -> Iterator[str]:
        """From the likeliest to the least."""
        moved = changes("modules").get(module.removeprefix("keras."), "")
        homes = [*prefixes(module), *_COMMON_HOMES]
        homes[:0] = [f"keras.{moved}"] if f"keras.{moved}" in modules_of(Api.V2) else []
        yield self._public(f"{homes[0]}.{member}")
        yield self._row(changes("members").get(member, ""))
        yield from (self._public(f"{home}.{member}") for home in homes)
        defining = _definitions().get(member, [])
        near = [one for home in homes[:-4] for one in defining if is_under(one, home)]
        for home in near or (defining if len(defining) == 1 else []):
            yield _private(f"{home}.{member}")

    def _public(self, name: str) -> str:
        """By the way that the code takes to Keras, or else through the other API."""
        other = (Api.V2, TF_KERAS) if self._api is Api.V1 else (Api.V1, V1_KERAS)
        module = name.rpartition(".")[0]
        for api, root in (self._api, self._root), other:
            if has(api, name) and (not module or module in modules_of(api)):
                return root + name.removeprefix("keras")
        return ""

    def _row(self, target: str) -> str:
        if not target or target.startswith((SUPPORT_PACKAGE, "tensorflow", "numpy")):
            return target
        return (
            f"{TF_KERAS}.{target}" if is_under(target, "src") else self._public(f"keras.{target}")
        )


def _private(name: str) -> str:
    return f"{TF_KERAS}.src{name.removeprefix('keras')}"


@cache
def _all_modules() -> frozenset[str]:
    apis = (Api.STANDALONE, Api.TENSORFLOW1, Api.V1, Api.V2, Api.PRIVATE)
    return frozenset(name for api in apis for each in modules_of(api) for name in prefixes(each))


@cache
def _definitions() -> dict[str, list[str]]:
    """The private modules of tf-keras that define each name."""
    modules: dict[str, list[str]] = {}
    for module, members in modules_of(Api.PRIVATE).items():
        for member in members:
            modules.setdefault(member, []).append(module)
    return modules
