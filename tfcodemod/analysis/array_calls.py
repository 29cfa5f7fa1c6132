"""The forms that functions and methods give, by the last name that NumPy and TensorFlow share."""

import re
from collections.abc import Iterable, Iterator
from functools import reduce

from tfcodemod.analysis import containers
from tfcodemod.analysis.array_forms import Form, broadcast, form_of, forms_in
from tfcodemod.analysis.names import last_part
from tfcodemod.analysis.site import Site
from tfcodemod.analysis.values import Kind, Value, Values, literal_of

_SHAPE_POSITION = {
    **dict.fromkeys(
        """empty fill full ones random random_normal random_sample random_uniform standard_normal
        truncated_normal zeros""".split(),
        0,
    ),
    **dict.fromkeys("choice get_variable placeholder reshape".split(), 1),
    **dict.fromkeys("binomial normal randint uniform".split(), 2),
}
_LEAST_RANK = {
    # `reset` is that of an environment for reinforcement learning, and gives its state.
    **dict.fromkeys(
        """arange argsort bincount concatenate flatnonzero flatten frombuffer fromfile fromstring
        linspace permutation predict predict_classes ravel reset unique""".split(),
        1,
    ),
    # What `nonzero` gives is a tuple of vectors, and is indexed as a matrix is.
    **dict.fromkeys(
        """argwhere dense eye fully_connected imread imresize matmul multinomial nonzero
        predict_on_batch predict_proba""".split(),
        2,
    ),
}
_GIVE_FLOATS = set(
    """empty eye linspace normal ones rand randn random standard_normal uniform zeros average cos
    exp log log10 log2 mean median norm sin sqrt std tanh var""".split()
)
_CONVERT = set("Variable array asarray astype cast constant convert_to_tensor copy".split())
_ELEMENTWISE = set(
    """abs add ceil clip cos exp floor identity log log10 log2 maximum minimum multiply power relu
    rint round sigmoid sign sin softmax sqrt square subtract tanh transpose""".split()
)
_REDUCES = re.compile(r"(reduce_|arg|a)?(max|min|mean|sum|prod)|average|median|std|var")
_TYPE = re.compile(r"(u?int|float)\d+")
_TYPE_POSITION = {
    "astype": 0,
    **dict.fromkeys("array asarray empty frombuffer fromstring ones zeros".split(), 1),
}
# A second run has to see what the first did, although these have been renamed in between.
_NEW_NAMES = {
    "arg_max": "argmax",
    "float_": "float64",
    "mul": "multiply",
    "product": "prod",
    "round_": "round",
    "sub": "subtract",
}
_DEEPEST_LIST = 4


def form_given_by(site: Site, name: str) -> list[Form] | None:
    """None for a call that is not known here. Only what NumPy makes gets an element type."""
    name = _NEW_NAMES.get(name, name)
    operands = [site.values(term) for term in site.positional]
    if not site.name and not _is_random_state(site):
        operands.insert(0, site.receiver)
    forms = _untyped(site, name, operands)
    if forms is None:
        return None
    if site.name.startswith(("tensorflow.", "keras.")):
        return [form._replace(dtype="") for form in forms]
    return [form._replace(dtype=dtype) for form in forms for dtype in _dtypes(site, name, form)]


def _is_random_state(site: Site) -> bool:
    return any(value.name.startswith("numpy.random.") for value in site.receiver)


def _untyped(site: Site, name: str, operands: list[Values]) -> Iterable[Form] | None:
    is_function = bool(site.name) or _is_random_state(site)
    if not all(operands):
        return []  # not worked out yet
    if _TYPE.fullmatch(name) or name in _CONVERT:
        return _nested(site, operands[0]) if operands else None
    if name in ("rand", "randn") or (name == "reshape" and not is_function and len(operands) > 2):
        return [Form(len(site.positional), True)]
    if name in _SHAPE_POSITION and (is_function or name == "reshape"):
        return _shaped(site, name, operands)
    if name == "where" and len(operands) == 1:
        return [Form(2)]
    if name in _LEAST_RANK:
        is_keras = name == "predict" and any(v.kind is Kind.MODEL for v in site.receiver)
        is_vector = name in ("arange", "flatten", "frombuffer", "fromstring", "linspace", "ravel")
        return [Form(_LEAST_RANK[name] + is_keras, is_vector and "tensorflow" not in site.name)]
    if name == "searchsorted" and len(operands) > 1:
        return [form._replace(dtype="") for form in _nested(site, operands[1])]
    if name == "dot" and len(operands) > 1:
        ranks = [min(form.rank for form in _nested(site, side)) for side in operands[:2]]
        return [Form(sum(ranks) - 2 if all(ranks) else 0)]
    if name in _ELEMENTWISE and operands:
        sides = [max(_nested(site, operand)) for operand in operands]
        return [reduce(broadcast, sides[:1] if name in ("round", "transpose") else sides)]
    if _REDUCES.fullmatch(name) and operands:
        return [_reduced(form, site, name, operands) for form in _nested(site, operands[0])]
    return None


def _shaped(site: Site, name: str, operands: list[Values]) -> Iterator[Form]:
    position = 0 if site.name.startswith("tensorflow.random.") else _SHAPE_POSITION[name]
    shapes = operands[position] if position < len(operands) else None
    shapes = shapes or site.argument(None, "shape") or site.argument(None, "size")
    reshaped = operands[0] if name == "reshape" and operands else ()
    dtypes = {form.dtype for form in forms_in(reshaped)}
    dtype = dtypes.pop() if len(dtypes) == 1 else ""
    for shape in shapes:
        parts = containers.parts_of(site.inference, shape)
        if parts is not None or shape.kind is Kind.INT:
            yield Form(1 if parts is None else len(parts), True, dtype)
        else:
            yield Form(int(shape.kind in (Kind.LIST, Kind.TUPLE, Kind.SHAPE)), False, dtype)
    if not shapes and not {"shape", "size"} & site.keywords.keys():
        bounds = forms_in(value for operand in operands for value in operand)
        is_one_draw = name == "choice" or all(form.is_scalar for form in bounds)
        yield Form(0, is_one_draw and not site.name.startswith("tensorflow."))


def _reduced(form: Form, site: Site, name: str, operands: list[Values]) -> Form:
    if name.startswith("arg"):
        form = form._replace(dtype="int64")
    if any(literal_of(site.argument(None, word)) for word in ("keepdims", "keep_dims")):
        return form
    axis = operands[1] if len(operands) > 1 else site.argument(None, "axis")
    if axis and all(value.kind is Kind.INT for value in axis):
        return form.plus(-1)
    is_total = len(operands) == 1 and not site.keywords and "tensorflow.arg" not in site.name
    return Form(0, is_total, form.dtype)


def _nested(site: Site, values: Iterable[Value], depth: int = 0) -> set[Form]:
    """What `np.asarray` makes of these."""
    forms = set()
    for value in values:
        if value.kind in (Kind.LIST, Kind.TUPLE, Kind.GENERATOR) and depth < _DEEPEST_LIST:
            items = set(containers.elements(site.inference, [value]))
            inner = _nested(site, items, depth + 1)
            forms |= {form.plus(1) for form in inner}
        else:
            forms.add(form_of(value))
    return forms or {Form()}


def _dtypes(site: Site, name: str, form: Form) -> Iterable[str]:
    if site.argument_term(_TYPE_POSITION.get(name), "dtype") is not None:
        given = (
            last_part(type_.name).lower()
            for type_ in site.argument(_TYPE_POSITION.get(name), "dtype")
        )
        return {type_ if _TYPE.fullmatch(type_) else "" for type_ in given}
    if _TYPE.fullmatch(name) or name in ("imread", "imresize"):
        return [name if _TYPE.fullmatch(name) else "uint8" * site.name.startswith("cv2.")]
    dtype = form_of(form.plus(1).value).dtype  # NumPy's own, for one of Python's
    if name in _GIVE_FLOATS and not dtype.startswith("float"):
        is_made = name in _SHAPE_POSITION or name in _LEAST_RANK or name.startswith("rand")
        return ["float64" if is_made or dtype == "int64" else ""]
    return ["int64" if name in ("sum", "prod") and "int" in dtype else dtype]
