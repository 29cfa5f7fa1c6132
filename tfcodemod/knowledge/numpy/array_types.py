"""The element types that calls give, by the last name that NumPy, TensorFlow and `math` share."""

import re

from tfcodemod.analysis.values.kinds import Values
from tfcodemod.analysis.values.site import Site
from tfcodemod.knowledge.numpy.array_forms import REAL, WHOLE, Form, form_of, nested, number_type
from tfcodemod.names.dotted import last_part

SIZED_TYPE = re.compile(r"(u?int|float)\d+")
_WHOLE_TYPE = re.compile(r"u?int\d*|int_|long|bool_?")
_REAL_TYPE = re.compile(r"float\d*|float_|floatx|double|half|complex\d*")

_GIVE_WHOLE = set(
    """argmax argmin argsort bincount count count_nonzero find index int_shape num_elements
    randint randrange rank searchsorted shape size to_int32 to_int64""".split()
)
_MAKE_FLOATS = set(
    """empty eye get_variable linspace normal ones rand randn random random_normal random_sample
    random_uniform standard_normal truncated_normal uniform zeros""".split()
)
# Only TensorFlow keeps the mean of integers whole, and it calls that `reduce_mean`.
_GIVE_REAL = set(
    """arccos arcsin arctan arctan2 atan2 average batch_norm batch_normalization ceil clock conv1d
    conv2d conv2d_transpose cos dense dropout erf exp floor fully_connected gradients hypot l2_loss
    l2_normalize loadtxt log log10 log1p log2 log_softmax mean median norm percentile predict rint
    rsqrt sigmoid sin softmax softplus sqrt std tan tanh time to_double to_float total_seconds
    true_divide truediv var""".split()
)
_KEEP_TYPE = set(
    """abs absolute add_n amax amin array asarray concat concatenate constant convert_to_tensor
    copy cumsum eval expand_dims flatten gather hstack identity item max min pad prod ravel
    reduce_max reduce_mean reduce_min reduce_prod reduce_sum relu reshape round sign square squeeze
    stack sum tile transpose Variable vstack zeros_like ones_like""".split()
)
_COMBINE = set(
    "add arange clip dot matmul maximum minimum multiply outer pow power subtract".split()
)
_TYPE_POSITION = {
    **dict.fromkeys(("astype", "placeholder"), 0),
    **dict.fromkeys(
        """array asarray cast constant convert_to_tensor decode_raw empty frombuffer fromstring ones
        zeros""".split(),
        1,
    ),
    "get_variable": 2,
    "random_uniform": 3,
}


def type_named(name: str) -> str:
    """The element type that a name such as `np.uint8`, `tf.string` or `"double"` stands for."""
    name = last_part(name).lower()
    if SIZED_TYPE.fullmatch(name) or name == "string":
        return name
    return WHOLE if _WHOLE_TYPE.fullmatch(name) else REAL if _REAL_TYPE.fullmatch(name) else ""


def types_given_by(site: Site, name: str, operands: list[Values], form: Form) -> set[str] | None:
    """None for a call that is not known here. `form` has the type that its operands hand on."""
    position = _TYPE_POSITION.get(name)
    if site.argument_term(position, "dtype") is not None:
        return {type_named(given.name) for given in site.argument(position, "dtype")}
    if name[:1].islower() and name != "string" and type_named(name):
        return {type_named(name)}
    dtype = form_of(form.plus(1).value).dtype  # NumPy's own, for one of Python's
    if name in _MAKE_FLOATS:
        return {"float64"}
    if name in _GIVE_REAL or name.endswith("_with_logits") or ".losses." in site.name:
        return {dtype if dtype.startswith("float") else "float64" if dtype == "int64" else REAL}
    if site.name == "cv2.imread":
        return {"uint8"}
    if name in ("sum", "prod") and SIZED_TYPE.fullmatch(dtype) and "int" in dtype:
        return {"int64"}
    if name in _GIVE_WHOLE:
        return {"int64" if name in ("argmax", "argmin") else WHOLE}
    if dtype:
        return {dtype}
    is_combined = name in _COMBINE or site.name in ("builtins.max", "builtins.min")
    if operands and (is_combined or name in _KEEP_TYPE):
        sides = operands if is_combined else operands[:1]
        types = [{number_type(one.dtype) for one in nested(site.inference, side)} for side in sides]
        return {REAL} if {REAL} in types else set().union(*types)
    return None
