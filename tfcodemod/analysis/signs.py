"""The evidence, in one module, of the TensorFlow that it was written for."""

from functools import cache

from tfcodemod.analysis.iterator_marks import STEPS_EAGERLY
from tfcodemod.analysis.keras_signs import keras_signs
from tfcodemod.analysis.modules import ModuleIndex
from tfcodemod.analysis.names import V1, V2, canonical, is_bare, is_under, last_part, longest_prefix
from tfcodemod.analysis.outline import Outline
from tfcodemod.analysis.shape_marks import READS_DIMENSION
from tfcodemod.analysis.usage import NO_SIGN, Sign, Usage, era_names


def _each(sign: Sign, names: str) -> dict[str, Sign]:
    return {f"tensorflow.{name}": sign for name in names.split()}


_BY_NAME = {
    **_each(
        Sign.GRAPH,
        "Session InteractiveSession placeholder sparse_placeholder placeholder_with_default "
        "get_variable variable_scope global_variables_initializer initialize_all_variables "
        "get_default_graph reset_default_graph train.Saver train.MonitoredTrainingSession "
        "train.Supervisor trainable_variables get_collection",
    ),
    **_each(Sign.EAGER, "GradientTape function Module"),
    **_each(Sign.DISABLES_V2 | Sign.DISABLES_EAGER, "disable_v2_behavior"),
    **_each(Sign.DISABLES_EAGER, "disable_eager_execution"),
    **_each(Sign.DISABLES_EAGER, "python.framework.ops.disable_eager_execution"),
    **_each(Sign.MERGES_SUMMARIES, "summary.merge summary.merge_all summary.FileWriter"),
    **_each(Sign.TF2_NAME, "enable_v2_behavior"),
    **_each(Sign.HIDDEN_KERAS | Sign.OLD_STYLE, "estimator"),
    **_each(
        Sign.HIDDEN_KERAS,
        "layers nn.rnn_cell nn.seq2seq feature_column python.layers python.estimator "
        "python.ops.rnn_cell python.ops.rnn_cell_impl models.rnn contrib",
    ),
}
_LEFTOVERS = {f"tensorflow.{name}" for name in ("contrib", "examples", "models", "flags", "app")}
_OLD_ESTIMATOR = {
    f"tensorflow.{name}" for name in ("estimator.inputs", "estimator.tpu", "python.estimator")
}
_LIBRARIES_OF_TF1 = {"tflearn", "stable_baselines", "baselines", "tensor2tensor", "prettytensor"}
_SWITCHES = {"enable_eager_execution", "disable_eager_execution", "disable_v2_behavior"}
_BY_METHOD = {
    ".make_one_shot_iterator": Sign.TF1_NAME,
    ".make_initializable_iterator": Sign.TF1_NAME,
    ".numpy": Sign.EAGER,
    ".as_numpy_iterator": Sign.TF2_NAME,
    ".as_default": Sign.OWN_GRAPH,
}
_GRAPH_TESTS = (".test_session", ".run"), (".test_session", ".eval"), (".cached_session", ".eval")
_BY_KEYWORD_TABLE = ("tensorflow1_keywords", Sign.TF1_NAME), ("tensorflow2_keywords", Sign.TF2_NAME)


def usage_of(path: str, outline: Outline, modules: ModuleIndex) -> Usage:
    resolved = {name: modules.library_name(path, name) for name in outline.names}
    return Usage(
        imports=frozenset(filter(None, map(resolved.get, outline.plain_imports))),
        names=frozenset(filter(None, resolved.values())),
        keywords={resolved.get(name) or name: given for name, given in outline.keywords.items()},
        marks=frozenset(outline.marks),
    )


def signs_of(usage: Usage, outline: Outline) -> tuple[Sign, str]:
    """The module's signs, and the name that tells most."""
    by_name = {name: sign for name in usage.names if (sign := _name_signs(name))}
    signs = keras_signs(usage)
    for sign in set(by_name.values()):
        signs |= sign
    if V1 in usage.imports and "tensorflow" not in usage.imports:
        signs = signs & ~Sign.EXPLICIT_V1 | Sign.V1_ALIAS
    for name, keywords in usage.keywords.items():
        if sign := _BY_METHOD.get(name) or _keyword_signs(name, keywords):
            # Other libraries have `.numpy()` too.
            signs |= sign if signs & Sign.TENSORFLOW or sign is Sign.TF1_NAME else NO_SIGN
            by_name.setdefault(name, sign)
    if STEPS_EAGERLY in usage.marks:
        signs |= Sign.EAGER
    if READS_DIMENSION in usage.marks or (_tests_a_graph(usage) and not signs & Sign.OWN_GRAPH):
        signs |= Sign.OLD_STYLE
    # Even under a condition, only TensorFlow 1 has this call.
    if "tensorflow.enable_eager_execution" in usage.names and not signs & Sign.TF2_NAME:
        signs |= Sign.LEFTOVER
    # Under a check of the version, a switch is there for today's release.
    for switch in {"disable_eager_execution", "disable_v2_behavior"}.intersection(outline.calls):
        signs |= _BY_NAME[f"tensorflow.{switch}"]
    for is_on_import in outline.eager_switches.values():
        signs |= Sign.ENABLES_EAGER | (Sign.ENABLES_EAGER_ON_IMPORT if is_on_import else NO_SIGN)
    built = set(map(last_part, outline.outside_with))
    opens_session = any(name.endswith(".Session") for name in by_name)
    if signs & Sign.GRAPH and (
        built & {"placeholder", "sparse_placeholder"}
        or (built and opens_session and not signs & Sign.KERAS)
    ):
        signs |= Sign.DEFAULT_GRAPH
    telling = Sign.TF1_NAME | Sign.LEFTOVER | Sign.TF2_NAME | Sign.DISABLES_EAGER
    tell = {sign for sign in set(by_name.values()) if sign & telling}
    return signs, min((name for name, sign in by_name.items() if sign in tell), default="")


def _tests_a_graph(usage: Usage) -> bool:
    """In eager mode, a test case's session is a stand-in, with which these calls fail."""
    return any(
        opener in usage.keywords and runner in usage.keywords for opener, runner in _GRAPH_TESTS
    )


@cache
def _name_signs(name: str) -> Sign:
    plain = canonical(name)
    root = plain.partition(".")[0]
    if root in _LIBRARIES_OF_TF1:
        return Sign.GRAPH | Sign.HIDDEN_KERAS
    if root == "tensorflow_estimator":
        return Sign.TENSORFLOW | Sign.HIDDEN_KERAS
    if root != "tensorflow":
        is_contrib = is_under(name, "tensorflow.contrib")
        keras = Sign.TENSORFLOW | (Sign.LEFTOVER if is_contrib else NO_SIGN)
        return keras if root == "keras" else NO_SIGN
    signs = Sign.TENSORFLOW | _BY_NAME.get(longest_prefix(plain, _BY_NAME) or "", NO_SIGN)
    if is_under(name, V2):
        return signs | Sign.TF2_NAME if name == V2 else signs
    if is_under(plain, "tensorflow.contrib") or (
        is_bare(name) and longest_prefix(name, _LEFTOVERS)
    ):
        return signs | Sign.LEFTOVER
    if not is_bare(name):
        return signs if last_part(name) in _SWITCHES else signs | Sign.EXPLICIT_V1
    if name == "tensorflow.enable_v2_behavior":  # 1.15's names, in eager mode
        return Sign.TENSORFLOW | Sign.TF1_NAME | Sign.ENABLES_EAGER | Sign.ENABLES_EAGER_ON_IMPORT
    if longest_prefix(name, _OLD_ESTIMATOR):
        return signs | Sign.TF1_NAME
    if not is_under(name, "tensorflow.python"):
        if longest_prefix(name, era_names("tensorflow0_only")):
            return signs | Sign.TF1_NAME | Sign.TF0_NAME
        if longest_prefix(name, era_names("tensorflow1_only")):
            return signs | Sign.TF1_NAME
        if longest_prefix(name, era_names("tensorflow2_only")):
            return signs | Sign.TF2_NAME
    return signs


def _keyword_signs(name: str, keywords: list[str]) -> Sign:
    for table, sign in _BY_KEYWORD_TABLE:
        if (telling := era_names(table).get(name)) and not set(keywords).isdisjoint(telling):
            return sign
    return NO_SIGN
