import binascii
import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tfcodemod.api import Finding, Project, rule

from ._release import release_of

_LOADERS = ("load_model", "model_from_json", "model_from_yaml")
_SUFFIXES = (".h5", ".hdf5", ".h5py", ".hd5", ".json", ".keras", ".model", ".yaml", ".yml")
# Keras writes the architecture before the weights.
_BYTES_READ = 4_000_000
# In JSON or YAML: a marshalled code object, in base 64 or, before Keras 2.1, as escaped text.
_BYTECODE = re.compile(
    rb"""function"?:(?: !!python/tuple)?[\s\[|'"-]{1,40}"""
    rb"""(?:((?:4w|Yw)[A-Za-z0-9+/]{30})|(?:\\u00e3|\\xE3|c)\\(?:u000|x0))"""
)


@rule("saved-lambda", project=True)
def report_saved_bytecode(project: Project) -> Iterator[Finding]:
    """A saved model holds the function of a `Lambda` layer as bytecode of the Python that wrote it.

    Loading it on another Python fails, or crashes the interpreter. Such a file in the project is
    reported at the calls that may load it.
    """
    loading = {path for name in _LOADERS for path in project.facts.modules_that("call", name)}
    loading.intersection_update(project.targets)
    files = [path for path in project.files if path.endswith(_SUFFIXES)] if loading else []
    old = [path for path in files if _has_old_bytecode(project.root / path)]
    for module in map(project.module, sorted(loading)):
        for call in map(module.call, module.flow.calls) if release_of(module) else ():
            if call.name.startswith("keras.") and call.name.endswith(_LOADERS):
                given = call.argument(0, "filepath")
                name = module.literal_of(given) if given else None
                is_whole_model = call.name.endswith("load_model")
                found = [it for it in old if it.endswith(("json", "ml")) != is_whole_model]
                if isinstance(name, str):  # Git may ignore it.
                    beside = posixpath.join(posixpath.dirname(module.path), name)
                    found = [it for it in (beside, name) if _has_old_bytecode(project.root / it)]
                if found:
                    yield module.manual(
                        call.node,
                        f"`{found[0]}` holds a `Lambda` as bytecode of an old Python, which fails "
                        "to load: build the model in code, and call `load_weights`",
                    )


def _has_old_bytecode(file: Path) -> bool:
    with suppress(OSError, ValueError):
        if file.is_file():
            with file.open("rb") as stream:
                return any(_is_old(it[1]) for it in _BYTECODE.finditer(stream.read(_BYTES_READ)))
    return False


def _is_old(start: bytes | None) -> bool:
    """Since Python 3.11, five counts precede the code, and the third, keyword-only ones, is 0."""
    head = binascii.a2b_base64(start) if start else bytes(24)
    return not (head[21] & 0x7F == ord("s") and head[9] == 0)
