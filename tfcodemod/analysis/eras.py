"""Which TensorFlow each program was written for, and so each of its modules."""

from collections.abc import Mapping
from typing import NamedTuple

from tfcodemod.analysis.facts import Era
from tfcodemod.analysis.import_graph import ImportGraph
from tfcodemod.analysis.usage import NEW_NAMES, NO_SIGN, Sign

_MODERN = NEW_NAMES | Sign.EAGER
_OLD_NAMES = Sign.TF1_NAME | Sign.LEFTOVER
# A program that shows no more than these does not use TensorFlow.
_ONLY_SET_UP = Sign.INHERITED | Sign.SETS_LEGACY_KERAS
# Handed down beside the eras: the program's plain `tensorflow` has TensorFlow 1's meaning.
_ON_V1 = "on v1"
_MOST_ROUNDS = 8


class Evidence(NamedTuple):
    """What is known of one program."""

    own: Sign  # of its entry point
    everywhere: Sign
    outside_modern: Sign  # not counting what only modern modules import
    outside_old: Sign
    pin: Era


class Verdict(NamedTuple):
    era: Era
    on_v1: bool
    program_signs: Sign
    program_eras: frozenset[Era]


def is_old(signs: Sign) -> bool:
    """Whether a module was written against TensorFlow 1's own names."""
    if signs & NEW_NAMES:
        return False
    return bool(signs & Sign.TF1_NAME or (signs & Sign.LEFTOVER and not signs & Sign.EXPLICIT_V1))


def _is_modern(signs: Sign) -> bool:
    has_old_graph = signs & (_OLD_NAMES | Sign.V1_ALIAS) and signs & Sign.GRAPH
    return bool(signs & _MODERN) and not (
        has_old_graph or signs & (Sign.LEFTOVER | Sign.DISABLES_V2)
    )


def judge(
    signs: Mapping[str, Sign], pins: Mapping[str, Era], graph: ImportGraph, forced: Era | None
) -> dict[str, Verdict]:
    signs = dict(signs)
    verdicts = _judge_once(signs, pins, graph, forced)
    shared = [
        path
        for path, verdict in verdicts.items()
        if signs[path] & Sign.KERAS and len({era.is_tf1 for era in verdict.program_eras}) > 1
    ]
    if shared:
        signs.update({path: signs[path] | Sign.BESIDE_TF2 for path in shared})
        verdicts = _judge_once(signs, pins, graph, forced)
    for _ in range(_MOST_ROUNDS):
        # What only old programs import is about to switch its process, whoever else imports it.
        inherited = [
            path
            for path, verdict in verdicts.items()
            if verdict.program_eras == {Era.TF1_GRAPH}
            and verdict.on_v1
            and not signs[path] & Sign.INHERITED
            and (signs[path] & Sign.TENSORFLOW or path.endswith("/__init__.py"))
        ]
        if not inherited or all(verdict.era is not Era.UNKNOWN for verdict in verdicts.values()):
            break
        signs.update({path: signs[path] | Sign.INHERITED for path in inherited})
        verdicts = _judge_once(signs, pins, graph, forced)
    return verdicts


def _judge_once(
    signs: Mapping[str, Sign], pins: Mapping[str, Era], graph: ImportGraph, forced: Era | None
) -> dict[str, Verdict]:
    everywhere = graph.gathered(signs)
    outside_modern = graph.gathered(signs, {path for path in signs if _is_modern(signs[path])})
    outside_old = graph.gathered(
        signs, {path for path in signs if is_old(signs[path]) or signs[path] & Sign.V1_ALIAS}
    )
    programs: dict[str, frozenset[str]] = dict.fromkeys(signs, frozenset())
    for path in graph.entries:
        evidence = Evidence(
            signs[path], everywhere[path], outside_modern[path], outside_old[path], pins[path]
        )
        era = forced or _era_of_program(evidence)
        if era is not Era.UNKNOWN and (everywhere[path] & ~_ONLY_SET_UP or forced):
            on_v1 = era.is_tf1 and (bool(forced) or not _is_upgraded(evidence))
            programs[path] = frozenset({era.value, _ON_V1} if on_v1 else {era.value})
    program_signs = graph.handed_down(
        {path: everywhere[path] if path in graph.entries else NO_SIGN for path in signs}
    )
    verdicts = {}
    for path, labels in graph.handed_down(programs).items():
        eras = frozenset(map(Era, labels - {_ON_V1}))
        era = _era_of_module(signs[path], eras)
        on_v1 = era.is_tf1 and _ON_V1 in labels and not signs[path] & NEW_NAMES
        verdicts[path] = Verdict(era, on_v1, program_signs[path], eras)
    return verdicts


def _is_upgraded(evidence: Evidence) -> bool:
    """Whether a program names `compat.v1` wherever it needs it, as tf_upgrade_v2 leaves it."""
    signs = evidence.everywhere
    return bool(signs & Sign.EXPLICIT_V1) and not signs & (
        Sign.TF1_NAME | Sign.V1_ALIAS | Sign.INHERITED
    )


def _era_of_program(evidence: Evidence) -> Era:
    own, everywhere, outside_modern, _, pin = evidence
    is_v1 = bool(outside_modern & (_OLD_NAMES | Sign.V1_ALIAS | Sign.INHERITED)) or pin.is_tf1
    enables_eager = own & Sign.ENABLES_EAGER or everywhere & Sign.ENABLES_EAGER_ON_IMPORT
    if enables_eager:
        was_v1 = is_v1 or everywhere & _OLD_NAMES
        return Era.TF1_EAGER if was_v1 and not own & NEW_NAMES else _modern_era(evidence)
    if _is_modern(own) and (own & NEW_NAMES or not pin.is_tf1):
        return _modern_era(evidence)
    if is_v1 and outside_modern & Sign.DISABLES_EAGER:
        return Era.TF1_GRAPH
    if outside_modern & (_OLD_NAMES | Sign.INHERITED):
        has_modern_part = everywhere & ~outside_modern & NEW_NAMES
        is_graph = outside_modern & (Sign.GRAPH | Sign.LEFTOVER)
        return _modern_era(evidence) if has_modern_part and not is_graph else Era.TF1_GRAPH
    if pin.is_tf1 and not everywhere & NEW_NAMES:
        return Era.TF1_GRAPH
    if everywhere & (_MODERN | Sign.DISABLES_EAGER | Sign.SETS_LEGACY_KERAS):
        return _modern_era(evidence)
    if everywhere & Sign.DEFAULT_GRAPH and not everywhere & Sign.OWN_GRAPH:
        return Era.TF1_GRAPH  # half-migrated: it fails in eager mode
    if everywhere & (Sign.V1_ALIAS | Sign.EXPLICIT_V1):
        return _modern_era(evidence)
    if pin is not Era.UNKNOWN:
        return _modern_era(evidence)
    if (
        everywhere & Sign.OLD_STYLE
        and everywhere & Sign.TENSORFLOW
        and not everywhere & Sign.LATE_KERAS
    ):
        return Era.TF1_GRAPH
    is_beside_tf2 = everywhere & Sign.BESIDE_TF2 and not everywhere & Sign.STANDALONE_KERAS
    if everywhere & Sign.LATE_KERAS or is_beside_tf2:
        return Era.TF2_KERAS2 if everywhere & Sign.KERAS2 else Era.UNKNOWN
    return Era.TF1_GRAPH if everywhere & (Sign.KERAS2 | Sign.KERAS2_STYLE) else Era.UNKNOWN


def _modern_era(evidence: Evidence) -> Era:
    # A current program can borrow a function from an old module without needing its Keras.
    signs = evidence.outside_old if _is_modern(evidence.own) else evidence.everywhere
    if signs & Sign.KERAS3:
        return Era.CURRENT
    is_pinned = evidence.pin is Era.TF2_KERAS2 and signs & Sign.KERAS
    needs_keras2 = signs & (Sign.KERAS2 | Sign.HIDDEN_KERAS | Sign.SETS_LEGACY_KERAS)
    return Era.TF2_KERAS2 if is_pinned or needs_keras2 else Era.CURRENT


def _era_of_module(own: Sign, programs: frozenset[Era]) -> Era:
    old = [era for era in (Era.TF1_GRAPH, Era.TF1_EAGER) if era in programs]
    modern = [era for era in (Era.CURRENT, Era.TF2_KERAS2) if era in programs]
    if old and (not modern or is_old(own) or own & Sign.V1_ALIAS):
        return old[0]
    if modern and (not old or own & _MODERN):
        return Era.TF2_KERAS2 if own & Sign.KERAS2 and len(modern) > 1 else modern[0]
    return Era.UNKNOWN
