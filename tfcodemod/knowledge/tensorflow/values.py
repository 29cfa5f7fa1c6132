"""What TensorFlow's functions, methods and attributes give."""

import re
from collections.abc import Iterable, Iterator

from tfcodemod.analysis.values import containers
from tfcodemod.analysis.values.kinds import TENSORS, UNKNOWN, Kind, Value
from tfcodemod.analysis.values.site import Site
from tfcodemod.names.dotted import last_part


def _each(kind: Kind, names: str) -> dict[str, Kind]:
    return dict.fromkeys(names.split(), kind)


# By last name, since most have several homes, public and private.
_MAKERS = {
    **_each(Kind.TENSOR_ARRAY, "TensorArray"),
    **_each(Kind.TENSOR, "Tensor"),
    **_each(Kind.SHAPE, "TensorShape"),
    **_each(Kind.DIMENSION, "Dimension"),
    **_each(Kind.VARIABLE, "Variable get_variable get_local_variable get_or_create_global_step"),
    **_each(Kind.SPARSE_TENSOR, "SparseTensor sparse_placeholder from_dense"),
    **_each(
        Kind.SESSION,
        "Session InteractiveSession MonitoredSession MonitoredTrainingSession "
        "SingularMonitoredSession get_default_session",
    ),
    **_each(
        Kind.DATASET,
        "Dataset TFRecordDataset TextLineDataset FixedLengthRecordDataset CsvDataset "
        "make_csv_dataset make_batched_features_dataset sample_from_datasets",
    ),
    **_each(Kind.ITERATOR, "Iterator make_one_shot_iterator make_initializable_iterator"),
    **_each(
        Kind.PROTO,
        "AttrValue BytesList ConfigProto Event Example Feature FeatureList FeatureLists Features "
        "FloatList GPUOptions GraphDef HistogramProto Int64List MetaGraphDef NodeDef RunMetadata "
        "RunOptions SaverDef SequenceExample Summary make_tensor_proto export_meta_graph "
        "convert_variables_to_constants extract_sub_graph remove_training_nodes",
    ),
    **_each(Kind.FILE, "GFile FastGFile Open"),
}
CLASSES = {
    **{f"tensorflow.{name}": _MAKERS[name] for name in ("Tensor", "TensorArray", "TensorShape")},
    **{f"tensorflow.{name}": _MAKERS[name] for name in ("Variable", "SparseTensor", "Session")},
    "tensorflow.data.Dataset": Kind.DATASET,
    "tensorflow.data.Iterator": Kind.ITERATOR,
}

_OPERATIONS = re.compile(
    r"tensorflow(\.(nn|math|linalg|image|layers|losses|random|strings|sparse|signal|spectral"
    r"|contrib\.(layers|slim)|python\.ops\.(gen_)?(array|math|nn|random|clip|embedding)_ops"
    r"|python\.ops\.nn))?\.[a-z]\w*$"
    r"|tensorflow\.(io\.(decode_(?!csv)\w+|read_file|parse_tensor|serialize_tensor)"
    r"|python\.framework\.(ops\.convert_to_tensor|constant_op\.constant))$"
)
_NOT_A_TENSOR = re.compile(
    r"(get|make|load|import|add_to|set|reset|enable|disable|initialize|assert|parse|register)_"
    r"|.*(_(initializer|regularizer|partitioner|scope|variables|eagerly|value|dependencies|op"
    r"|dtype|gradient|vars|with|file|spec|seed|tensor_list|bytes|str|text))$"
    r"|(function|group|device|container|print|Print|tuple|py_func|py_function|numpy_function|case"
    r"|is_tensor|switch_case|flatten_\w+|broadcast_static_shape|dimension_at_index|variable)$"
)
_LISTS = {"split", "unstack", "unpack", "gradients", "shape_n", "dynamic_partition", "meshgrid"}
_VARIABLE_LISTS = {"trainable_variables", "global_variables", "all_variables", "local_variables"}
_TENSOR_ARRAY_UPDATES = {"write", "scatter", "unstack", "split", "unpack", "identity"}
_TENSOR_ARRAY_READS = {"read", "stack", "pack", "concat", "gather", "size"}
_SHAPE_TO_SHAPE = {"concatenate", "merge_with", "with_rank", "with_rank_at_least"}
ITERATOR_METHODS = {"make_one_shot_iterator", "make_initializable_iterator"}
_NOT_DATASETS = {"as_numpy_iterator", "reduce", "cardinality", "options", "get_single_element"}


def function(name: str, site: Site) -> Iterable[Value] | None:
    last = last_part(name)
    if "_pb2." in name:
        return [site.made(Kind.PROTO, name.removesuffix(".FromString"))]
    if name in ("builtins.iter", "builtins.next"):
        return _stepped(last, site)
    if not name.startswith("tensorflow."):
        return None
    owner = last_part(name.rpartition(".")[0])
    if kind := _MAKERS.get(last):
        return [site.made(kind, name)]
    if _MAKERS.get(owner) in (Kind.DATASET, Kind.ITERATOR, Kind.PROTO):
        return [site.made(_MAKERS[owner], name.removesuffix(".FromString"))]
    if last == "while_loop":
        return _after_loop(site)
    if last == "cond":
        branches = site.argument(1, "true_fn") | site.argument(2, "false_fn")
        return [
            value if value.kind in (Kind.TENSOR_ARRAY, Kind.TUPLE, Kind.LIST) else _tensor(value)
            for value in site.inference.results(branches)
        ]
    if name == "tensorflow.function":
        return site.argument(0, "func") or [UNKNOWN]
    if last in _LISTS or last in _VARIABLE_LISTS:
        return [site.made(Kind.LIST, name, Kind.TENSOR if last in _LISTS else Kind.VARIABLE)]
    if re.match(r"tensorflow\.layers\.[A-Z]", name):
        return [site.made(Kind.LAYER, name)]
    if last == "read_file" or (_OPERATIONS.match(name) and not _NOT_A_TENSOR.match(last)):
        return [site.made(Kind.TENSOR, name)]
    return None


def _tensor(value: Value) -> Value:
    return value if value is UNKNOWN or value.kind is Kind.DATASET else Value(Kind.TENSOR)


def _stepped(builtin: str, site: Site) -> Iterator[Value]:
    for value in site.argument(0):
        if builtin == "iter":
            yield (
                site.made(Kind.ITERATOR, "builtins.iter") if value.kind is Kind.DATASET else UNKNOWN
            )
        elif value.kind is Kind.ITERATOR:
            yield site.made(Kind.TENSOR, ".get_next")
        else:
            yield from containers.elements(site.inference, [value])


def _after_loop(site: Site) -> Iterator[Value]:
    """The loop variables come back, with each number turned into a tensor by the body."""
    for variables in site.argument(2, "loop_vars"):
        parts = containers.parts_of(site.inference, variables)
        if parts is None or len(parts) == 1:
            yield UNKNOWN  # TensorFlow 1 unwraps a single variable, and TensorFlow 2 does not
        else:
            yield variables._replace(name=containers.AS_TENSORS)


def method(receiver: Value, name: str, site: Site) -> Iterable[Value] | None:
    kind, made = receiver.kind, f".{name}"
    if name in ITERATOR_METHODS and kind in (Kind.DATASET, Kind.UNKNOWN):
        return [site.made(Kind.ITERATOR, made)]
    if name == "get_shape" and kind in (*TENSORS, Kind.UNKNOWN):
        return [site.made(Kind.SHAPE, made), *([UNKNOWN] if kind is Kind.UNKNOWN else [])]
    if name == "as_list" and kind in (Kind.SHAPE, Kind.UNKNOWN):
        return [site.made(Kind.LIST, made, Kind.INT)]
    if name == "as_graph_def" and kind in (Kind.OBJECT, Kind.UNKNOWN):
        return [site.made(Kind.PROTO, "tensorflow.GraphDef")]
    if name == "get_tensor_by_name" and kind in (Kind.OBJECT, Kind.UNKNOWN):
        return [site.made(Kind.TENSOR, made)]
    if name in ("managed_session", "test_session", "cached_session"):
        return [site.made(Kind.SESSION, made)]
    if kind is Kind.TENSOR_ARRAY and name in _TENSOR_ARRAY_UPDATES:
        return [receiver]
    if kind is Kind.TENSOR_ARRAY and name in _TENSOR_ARRAY_READS:
        return [site.made(Kind.TENSOR, made)]
    if kind is Kind.DATASET and name not in _NOT_DATASETS:
        return [site.made(Kind.DATASET, made)]
    if kind is Kind.ITERATOR and name in ("get_next", "next"):
        return [site.made(Kind.TENSOR, ".get_next")]
    if kind is Kind.SHAPE and name in _SHAPE_TO_SHAPE:
        return [Value(Kind.SHAPE)]
    if kind is Kind.SESSION and name == "as_default":
        return [receiver]
    if kind is Kind.SESSION and name == "run":
        fetched = site.argument(0, "fetches")
        return [site.made(Kind.ARRAY, made) if v.kind in TENSORS else UNKNOWN for v in fetched]
    if kind in TENSORS and name in ("numpy", "eval"):
        return [site.made(Kind.ARRAY, made)]
    if kind is Kind.VARIABLE and name in ("read_value", "value", "initialized_value", "assign"):
        return [site.made(Kind.TENSOR, made)]
    return None


def attribute(value: Value, name: str) -> Iterable[Value] | None:
    kind = value.kind
    if kind in TENSORS and name == "shape":
        return [Value(Kind.SHAPE)]
    if kind is Kind.SPARSE_TENSOR and name in ("indices", "values", "dense_shape"):
        return [Value(Kind.TENSOR)]
    if (kind, name) in ((Kind.DIMENSION, "value"), (Kind.SHAPE, "ndims"), (Kind.SHAPE, "rank")):
        return [Value(Kind.INT)]
    if kind is Kind.SHAPE and name == "dims":
        return [Value(Kind.LIST, holds=Kind.DIMENSION)]
    if kind is Kind.SESSION and name == "graph_def":
        return [Value(Kind.PROTO, "tensorflow.GraphDef")]
    if kind is Kind.PROTO:
        is_graph = name == "graph_def"
        return [Value(Kind.PROTO, "tensorflow.GraphDef") if is_graph else Value(Kind.OBJECT)]
    return None
