"""What Python's builtins, its standard library and NumPy give."""

import re
from collections.abc import Iterable

from tfcodemod.analysis.values import containers
from tfcodemod.analysis.values.kinds import UNKNOWN, UNKNOWN_TEXT, Kind, Value
from tfcodemod.analysis.values.operators import text_of
from tfcodemod.analysis.values.site import Site
from tfcodemod.names.dotted import last_part

NAMED_TUPLE = "collections.namedtuple"  # the name of such a class, and of its instances
CLASSES = {
    "builtins.int": Kind.INT,
    "builtins.float": Kind.FLOAT,
    "builtins.str": Kind.STRING,
    "numpy.ndarray": Kind.ARRAY,
}
_PLAIN = {
    **dict.fromkeys(("builtins.int", "builtins.long", "builtins.len", "builtins.ord"), Kind.INT),
    **dict.fromkeys(("builtins.float", "time.time", "math.sqrt", "math.log"), Kind.FLOAT),
    "builtins.bool": Kind.BOOL,
    "numpy.float": Kind.FLOAT,
    "numpy.int": Kind.INT,
}
_MADE = {
    **dict.fromkeys(("builtins.list", "builtins.sorted"), Kind.LIST),
    **dict.fromkeys(("builtins.zip", "builtins.enumerate", "builtins.reversed"), Kind.GENERATOR),
    **dict.fromkeys(("builtins.open", "io.open", "io.StringIO", "io.BytesIO"), Kind.FILE),
    **dict.fromkeys(("builtins.file", "StringIO.StringIO", "cStringIO.StringIO"), Kind.FILE),
    "builtins.tuple": Kind.TUPLE,
    "builtins.dict": Kind.DICT,
    **{f"collections.{name}": Kind.DICT for name in ("Counter", "OrderedDict", "defaultdict")},
    "builtins.set": Kind.SET,
    "builtins.slice": Kind.OBJECT,
    "array.array": Kind.OBJECT,
}
_ITERATOR_MAKERS = re.compile(
    r"builtins\.(filter|map)|csv\.(reader|DictReader)|glob\.iglob|itertools\.\w+|os\.walk|re\.finditer"
)
_ARRAY_MAKERS = re.compile(
    r"numpy\.(array|asarray|arange|linspace|eye|identity|(zeros|ones|empty|full)(_like)?|reshape"
    r"|concatenate|[hv]?stack|tile|repeat|transpose|expand_dims|squeeze|frombuffer|loadtxt"
    r"|fromfile|fromstring|random\.(rand|randn|permutation))$"
)
_ARRAY_METHODS = {"reshape", "astype", "copy", "transpose", "flatten", "ravel", "squeeze"}
_STRING_METHODS = {"join", "lower", "lstrip", "replace", "rstrip", "strip", "upper"}
_RANDOM_ARRAYS = re.compile(r"numpy\.random\.(normal|uniform|random|randint|random_sample)$")


def function(name: str, site: Site) -> Iterable[Value] | None:
    if name in _PLAIN:
        return [Value(_PLAIN[name])]
    if name in (NAMED_TUPLE, "typing.NamedTuple"):
        return [site.made(Kind.OBJECT, NAMED_TUPLE)]
    if name in _MADE:
        return [site.made(_MADE[name], name)]
    if name in ("builtins.range", "builtins.xrange", "six.moves.range", "six.moves.xrange"):
        return [site.made(Kind.GENERATOR, name, Kind.INT)]
    if name in ("itertools.izip", "six.moves.zip"):
        return [site.made(Kind.GENERATOR, "builtins.zip")]
    if _ITERATOR_MAKERS.fullmatch(name):
        return [site.made(Kind.GENERATOR, name)]
    if name in ("builtins.str", "builtins.unicode"):
        return [Value(Kind.STRING, text_of(site.argument(0)))]
    if name in ("os.path.join", "pathlib.Path"):
        text = "/".join(text_of(site.values(part)) for part in site.positional)
        return [Value(Kind.PATH if name == "pathlib.Path" else Kind.STRING, text[-200:])]
    if _ARRAY_MAKERS.match(name):
        return [site.made(Kind.ARRAY, name)]
    if _RANDOM_ARRAYS.match(name):
        return [site.made(Kind.ARRAY, name), UNKNOWN]  # or one number
    if name.startswith("scipy.sparse.") and last_part(name).endswith(("_matrix", "_array")):
        return [site.made(Kind.OBJECT, name)]
    return None


def method(receiver: Value, name: str, site: Site) -> Iterable[Value] | None:
    kind = receiver.kind
    if kind is Kind.ARRAY and name in _ARRAY_METHODS:
        return [site.made(Kind.ARRAY, f".{name}")]
    if kind is Kind.OBJECT and receiver.name.startswith("numpy.random."):
        return function(f"numpy.random.{name}", site)
    if (kind, name) in ((Kind.FILE, "read"), (Kind.PATH, "read_bytes")):
        return [site.made(Kind.OBJECT, ".read")]
    if kind is Kind.STRING and name == "format":
        return [Value(Kind.STRING, re.sub(r"\{[^{}]*\}", UNKNOWN_TEXT, receiver.name))]
    if kind is Kind.STRING and name in _STRING_METHODS:
        return [Value(Kind.STRING, UNKNOWN_TEXT)]
    if kind is Kind.DICT and name == "get":
        return containers.item(site.inference, receiver, None)
    if (kind, name) in ((Kind.LIST, "pop"), (Kind.GENERATOR, "next")):
        return containers.item(site.inference, receiver, None)
    return None


def attribute(value: Value, name: str) -> Iterable[Value] | None:
    if value.kind is Kind.ARRAY and name == "shape":
        return [Value(Kind.TUPLE, holds=Kind.INT)]
    if value.kind is Kind.ARRAY and name in ("size", "ndim"):
        return [Value(Kind.INT)]
    if value.kind is Kind.ARRAY and name == "T":
        return [Value(Kind.ARRAY)]
    return None
