"""Whether an open file is used for bytes or for text."""

import ast
from collections.abc import Iterator
from enum import Enum

from tfcodemod.api import Kind, Module
from tfcodemod.names.dotted import last_part

from .._uses import method_called_on, reads_of, taker_of

_PICKLERS = ("pickle.", "cPickle.", "six.moves.cPickle.", "marshal.", "dill.", "joblib.")
_TAKE_BYTES = (
    *_PICKLERS,
    *"""PIL.Image.open base64. gzip. hashlib. numpy.frombuffer numpy.load numpy.save struct.
    tensorflow.image.decode_ zipfile. zlib.""".split(),
)
_TAKE_TEXT = ("builtins.print", "csv.", "json.dump", "numpy.loadtxt", "numpy.savetxt", "re.")
_METHODS_TAKING_BYTES = {"FromString", "MergeFromString", "ParseFromString", "save", "savefig"}
_GIVE_BYTES = {"SerializeToString", "dumps", "pack", "tobytes", "tostring"}
_STRING_METHODS = set(
    "endswith find lower replace rstrip split splitlines startswith strip".split()
)


class Content(Enum):
    BYTES = "bytes"
    TEXT = "text"
    EITHER = "either"  # it is written to, and nothing shows with what
    ROWS = "rows"  # text that `csv` reads or writes, with its own line ends


def is_pickler(name: str) -> bool:
    return name.startswith(_PICKLERS[:3])


def contents_of(file: ast.expr, module: Module) -> set[Content]:
    """What the uses of a file in this module show."""
    found = set()
    for read in _reads_of_file(file, module):
        user, method = module.parent(read), method_called_on(read, module)
        if isinstance(user, ast.For | ast.comprehension) and user.iter is read:
            found.add(_use_of_data(user.target, module))
        elif method and method.method in ("read", "readline", "readlines", "getvalue"):
            found.add(_use_of_data(method.node, module))
        elif method and method.method == "write" and method.node.args:
            found.add(_written(method.node.args[0], module) or Content.EITHER)
        elif method and method.method == "writelines":
            found.add(Content.EITHER)
        else:
            found.add(
                _taken_as(read, module) or (Content.EITHER if _leaves(read, module) else None)
            )
    return {content for content in found if content}


def _reads_of_file(file: ast.expr, module: Module) -> Iterator[ast.expr]:
    """Also where its name can stand for another file, as one that is opened again in a loop."""
    yield from reads_of(file, module)
    match module.parent(file):
        case ast.Assign([ast.Name(name)]) as statement:
            yield from module.definitions.reading(statement, name)


def _leaves(read: ast.expr, module: Module) -> bool:
    """Whether the file goes where its uses are not followed."""
    user, taker = module.parent(read), taker_of(read, module)
    if isinstance(user, ast.Assign):
        return not all(isinstance(target, ast.Name) for target in user.targets)
    return isinstance(user, ast.Return | ast.List | ast.Dict) or bool(taker and not taker.name)


def may_be_pickled_text(data: ast.expr, module: Module) -> bool:
    """Whether this may be a string that came from a pickle."""
    makers = [module.call(use) for use in module.uses_of(data) if isinstance(use, ast.Call)]
    if isinstance(data, ast.Constant) or any(
        (call.method or last_part(call.name)) in {"read", "recv", *_GIVE_BYTES} for call in makers
    ):
        return False
    loads = (site for name in ("load", "loads") for site in module.inference.calls_named(name))
    return any(is_pickler(site.name) for site in loads)


def _taken_as(node: ast.expr, module: Module) -> Content | None:
    taker = taker_of(node, module)
    if taker is None:
        return None
    if taker.name.startswith(_TAKE_TEXT):
        return Content.ROWS if taker.name.startswith("csv.") else Content.TEXT
    is_raw = taker.name == "numpy.fromstring" and not taker.argument(3, "sep")
    takes_bytes = taker.name.startswith(_TAKE_BYTES) or taker.method in _METHODS_TAKING_BYTES
    return Content.BYTES if is_raw or takes_bytes or last_part(taker.name) == "imread" else None


def _use_of_data(data: ast.expr, module: Module) -> Content | None:
    found = set()
    for read in reads_of(data, module):
        user, method = module.parent(read), method_called_on(read, module)
        if method and method.method == "decode":
            return None  # It takes bytes, and once migrated, text as well.
        if isinstance(user, ast.For | ast.comprehension) and user.iter is read:
            found.add(_use_of_data(user.target, module))
        elif method and method.method in _STRING_METHODS:
            found.add(Content.TEXT)
        elif not (taker := taker_of(read, module)) or taker.name != "builtins.print":
            found.add(_taken_as(read, module))
    return next((content for content in Content if content in found), None)


def _written(data: ast.expr, module: Module) -> Content | None:
    makers = [use for use in module.uses_of(data) if isinstance(use, ast.Call)]
    for call in map(module.call, makers):
        if call.name == "json.dumps" or call.method == "join":
            return Content.TEXT
        if (call.method or last_part(call.name)) in _GIVE_BYTES:
            return Content.BYTES
    return Content.TEXT if module.kind_of(data) is Kind.STRING else None
