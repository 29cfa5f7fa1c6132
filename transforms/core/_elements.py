"""What the elements of a dataset are like, as far as its pipeline tells."""

import re
from typing import NamedTuple

from tfcodemod.analysis import containers
from tfcodemod.analysis.inference import Inference
from tfcodemod.analysis.names import last_part
from tfcodemod.analysis.site import Site
from tfcodemod.analysis.terms import Ref
from tfcodemod.analysis.values import Kind, Value, Values

from ._arrays import LONGEST_CHAIN, Layout, agreed, dtype_named, layout_of, rank_of_shape

_KEEPS_ELEMENTS = {"shuffle", "repeat", "take", "skip", "prefetch", "cache", "filter", "shard"}
_KEEPS_ELEMENTS |= {"concatenate", "with_options", "shuffle_and_repeat", "ignore_errors"}
_BATCHES = {"batch", "padded_batch", "batch_and_drop_remainder"}
_READS_RECORDS = {"TFRecordDataset", "TextLineDataset", "FixedLengthRecordDataset", "list_files"}
_LABELS = re.compile(r"(?i)(label|target|class|digit)\w*|ys?")
_DEEPEST_STRUCTURE = 4
AMBIGUOUS = "?"  # a structure in which no part stands out as the features


class Elements(NamedTuple):
    """None means that we cannot tell."""

    is_batched: bool | None = None
    to_features: str | None = None  # such as `[0]`; nothing where an element is one tensor
    features: Layout = Layout()


def elements_of(inference: Inference, values: Values, steps: int = LONGEST_CHAIN) -> Elements:
    """Of a dataset, or of the iterator over one."""
    sites = [
        (value.name, inference.site_of(value)) for value in values if value.kind is not Kind.NONE
    ]
    # Several ways to make it share the steps, so that branches cannot multiply the work.
    steps = steps // max(len(sites), 1) - 1
    found = [
        _made_by(site, name, steps) if site and steps >= 0 else Elements() for name, site in sites
    ]
    return Elements(
        agreed((one.is_batched for one in found), None),
        agreed((one.to_features for one in found), None),
        agreed((one.features for one in found), Layout()),
    )


def _made_by(site: Site, maker: str, steps: int) -> Elements:
    inference, name = site.inference, last_part(maker)
    source = site.receiver if maker.startswith(".") else site.argument(0)
    if name == "apply":
        applied = [inference.site(Ref(site.path, t)) for t in site.positional if _is_call(site, t)]
        name = last_part(applied[0].name) if applied else ""
    if name in _KEEPS_ELEMENTS or name == "iter" or (name.startswith("make_") and "_iter" in name):
        return elements_of(inference, source, steps)
    if name in _BATCHES or name == "unbatch":
        before = elements_of(inference, source, steps)
        grown = _with_rank(before.features, -1 if name == "unbatch" else 1)
        return Elements(name in _BATCHES, before.to_features, grown)
    if name == "map":
        return _mapped(site, elements_of(inference, source, steps))
    if name in ("from_tensor_slices", "from_tensors"):
        path, features = _features_in(inference, site.argument(0, "tensors"), (Kind.TUPLE,))
        layout = layout_of(inference, features)
        if name == "from_tensors":
            return Elements(None, path, layout)
        return Elements(False, path, _with_rank(layout, -1))
    if name == "from_generator":
        path, dtypes = _features_in(inference, site.argument(1, "output_types"), (Kind.TUPLE,))
        shapes = site.argument(2, "output_shapes")
        shapes = _features_in(inference, shapes, (Kind.TUPLE,))[1] if path else shapes
        return Elements(None, path, Layout(rank_of_shape(inference, shapes), dtype_named(dtypes)))
    if name == "zip":
        path, first = _features_in(inference, site.argument(0, "datasets"), (Kind.TUPLE,))
        inner = elements_of(inference, first, steps)
        is_known = path and inner.to_features is not None
        return inner._replace(to_features=f"{path}{inner.to_features}" if is_known else None)
    if name == "range" or name in _READS_RECORDS:
        return Elements(False, "", Layout(0, "int64" if name == "range" else "string"))
    return Elements(True if "batch" in name or name == "make_csv_dataset" else None)


def _is_call(site: Site, term: int) -> bool:
    return bool(site.inference.term(Ref(site.path, term))[0] == "call")


def _with_rank(layout: Layout, change: int) -> Layout:
    return layout if layout.rank is None else layout._replace(rank=layout.rank + change)


def _mapped(site: Site, before: Elements) -> Elements:
    inference = site.inference
    results = frozenset(inference.results(site.argument(0, "map_func")))
    path, features = _features_in(inference, results, (Kind.TUPLE, Kind.LIST))
    if any(value.kind is Kind.UNKNOWN for value in results):
        path = None
    layout = layout_of(inference, features)._replace(is_fed=before.features.is_fed)
    if _hands_on_its_first_argument(site):
        layout = before.features
    return Elements(before.is_batched, path, layout)


def _hands_on_its_first_argument(site: Site) -> bool:
    inference = site.inference
    for function in site.argument(0, "map_func"):
        if function.kind is not Kind.FUNCTION or not function.at:
            return False
        record = inference.function(function.at)
        for returned in record["returns"]:
            term = inference.term(Ref(function.at.path, returned))
            if term[0] == "sequence" and term[2]:
                term = inference.term(Ref(function.at.path, term[2][0]))
            if term[0] != "parameter" or [term[2]] != record["positional"][:1]:
                return False
    return True


def _features_in(
    inference: Inference, values: Values, nests: tuple[Kind, ...]
) -> tuple[str | None, Values]:
    """The way to the features in a structure, and the features."""
    path = ""
    for _ in range(_DEEPEST_STRUCTURE):
        if not any(value.kind in (*nests, Kind.DICT) for value in values):
            is_known = path or (values and all(v.kind is not Kind.UNKNOWN for v in values))
            return path if is_known else None, values
        part = agreed((_features_part(inference, value, nests) for value in values), None)
        if part is None:
            break
        path, values = path + part[0], inference.values(part[1])
    return AMBIGUOUS, frozenset()


def _features_part(
    inference: Inference, value: Value, nests: tuple[Kind, ...]
) -> tuple[str, Ref] | None:
    """The first item of a tuple, or the one item of a dict that is not called like labels."""
    if value.kind in nests and (parts := containers.parts_of(inference, value)):
        return "[0]", parts[0]
    match inference.term(value.at) if value.kind is Kind.DICT and value.at else None:
        case ["mapping", items, []] if value.at:
            keys = [key for key in items if not _LABELS.fullmatch(key)]
            if len(keys) == 1:
                return f"[{keys[0]!r}]", Ref(value.at.path, items[keys[0]])
    return None
