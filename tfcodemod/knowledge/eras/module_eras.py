"""Gives each module the era of its programs."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from tfcodemod.analysis.project.facts import Era
from tfcodemod.analysis.project.import_graph import ImportGraph
from tfcodemod.analysis.project.sign import NEW_NAMES, NO_SIGN, Sign
from tfcodemod.knowledge.eras.dating import Dating
from tfcodemod.knowledge.eras.program_era import (
    MODERN,
    Evidence,
    Ruling,
    is_modern,
    proven_era,
    supposed_era,
)
from tfcodemod.knowledge.eras.stated import Stated

# A program that shows no more than these does not use TensorFlow.
_ONLY_SET_UP = Sign.INHERITED | Sign.SETS_LEGACY_KERAS
# These only help to judge, and no rule is to see them.
_GAINED = Sign.INHERITED | Sign.BESIDE_TF2
# Handed down beside the eras: the program's plain `tensorflow` has TensorFlow 1's meaning.
_ON_V1 = "on v1"
_MOST_ROUNDS = 8


class Verdict(NamedTuple):
    era: Era
    on_v1: bool
    program_signs: Sign
    program_eras: frozenset[Era]


class Judgement(NamedTuple):
    modules: dict[str, Verdict]
    programs: dict[str, Ruling]


def is_old(signs: Sign) -> bool:
    """Whether a module was written against TensorFlow 1's own names."""
    if signs & NEW_NAMES:
        return False
    return bool(signs & Sign.TF1_NAME or (signs & Sign.LEFTOVER and not signs & Sign.EXPLICIT_V1))


class Judge:
    def __init__(self, found: Mapping[str, tuple[Sign, str]], graph: ImportGraph, stated: Stated):
        """`found` has each module's signs, and the name that tells most."""
        self._signs = {path: signs for path, (signs, _) in found.items()}
        self._graph = graph
        self._stated = {path: era for path in found if (era := stated.era(path))}
        self._names = graph.gathered({path: name for path, (_, name) in found.items()}, join=max)

    def supposed(self, datings: Mapping[str, Dating]) -> Judgement:
        return self._judge(datings, supposed_era)

    def proven(self, datings: Mapping[str, Dating]) -> Judgement:
        return self._judge(datings, proven_era)

    def _judge(
        self, datings: Mapping[str, Dating], rule: Callable[[Evidence], Ruling]
    ) -> Judgement:
        signs = dict(self._signs)
        for _ in range(_MOST_ROUNDS):
            evidence = self._evidence(signs, datings)
            rulings = {path: self._ruling(path, each, rule) for path, each in evidence.items()}
            firm = {path: ruling for path, ruling in rulings.items() if ruling.is_firm}
            verdicts = self._verdicts(signs, evidence, firm, rule is proven_era)
            if all(ruling.is_firm and ruling.era.is_tf1 for ruling in rulings.values()):
                break
            gained = {path: _gained(path, signs[path], each) for path, each in verdicts.items()}
            if not any(gained.values()):
                break
            signs = {
                path: own | gained[path] if gained[path] else own for path, own in signs.items()
            }
        if len(firm) < len(rulings):
            verdicts = self._verdicts(signs, evidence, rulings, rule is proven_era)
        return Judgement(verdicts, rulings)

    def _evidence(
        self, signs: Mapping[str, Sign], datings: Mapping[str, Dating]
    ) -> dict[str, Evidence]:
        graph = self._graph
        gathered = (
            signs,
            graph.gathered(signs),
            graph.gathered(signs, {path for path in signs if is_modern(signs[path])}),
            graph.gathered(
                signs, {p for p, own in signs.items() if is_old(own) or own & Sign.V1_ALIAS}
            ),
        )
        own, everywhere, outside_modern, outside_old = gathered
        return {
            path: Evidence(
                own[path],
                everywhere[path],
                outside_modern[path],
                outside_old[path],
                self._names[path],
                datings[path],
                path in graph.scripts,
            )
            for path in graph.entries
        }

    def _ruling(self, path: str, evidence: Evidence, rule: Callable[[Evidence], Ruling]) -> Ruling:
        if era := self._stated.get(path):
            is_converted = evidence.own & Sign.CONVERTED
            return Ruling(
                era, "it was converted" if is_converted else f"--from {era.value} says so"
            )
        uses_tensorflow = evidence.everywhere & ~_ONLY_SET_UP
        return rule(evidence) if uses_tensorflow else Ruling(Era.UNKNOWN, "", is_firm=False)

    def _verdicts(
        self,
        signs: Mapping[str, Sign],
        evidence: Mapping[str, Evidence],
        rulings: Mapping[str, Ruling],
        needs_proof: bool,
    ) -> dict[str, Verdict]:
        labels = dict.fromkeys(signs, frozenset[str]())
        for path, (era, *_) in rulings.items():
            if era is not Era.UNKNOWN:
                labels[path] = _labels(era, not _is_upgraded(evidence[path].everywhere))
        labels.update({path: _labels(era, True) for path, era in self._stated.items()})
        program_signs = self._graph.handed_down(
            {path: evidence[path].everywhere if path in evidence else NO_SIGN for path in signs}
        )
        verdicts = {}
        for path, found in self._graph.handed_down(labels).items():
            eras = frozenset(map(Era, found - {_ON_V1}))
            era = self._stated.get(path) or _era_of_module(signs[path], eras, needs_proof)
            on_v1 = era.is_tf1 and _ON_V1 in found and not signs[path] & NEW_NAMES
            verdicts[path] = Verdict(era, on_v1, program_signs[path] & ~_GAINED, eras)
        return verdicts


def _labels(era: Era, may_be_on_v1: bool) -> frozenset[str]:
    return frozenset({era.value, _ON_V1} if era.is_tf1 and may_be_on_v1 else {era.value})


def _gained(path: str, own: Sign, verdict: Verdict) -> Sign:
    """What a module's programs make of it, which tells its other importers something."""
    if own & Sign.KERAS and len({era.is_tf1 for era in verdict.program_eras}) > 1:
        return Sign.BESIDE_TF2 & ~own
    # What only old programs import is about to switch its process, whoever else imports it.
    switches = own & Sign.TENSORFLOW or path.endswith("/__init__.py")
    if switches and verdict.on_v1 and verdict.program_eras == {Era.TF1_GRAPH}:
        return Sign.INHERITED & ~own
    return NO_SIGN


def _is_upgraded(signs: Sign) -> bool:
    """Whether a program names `compat.v1` wherever it needs it, as tf_upgrade_v2 leaves it."""
    return bool(signs & Sign.EXPLICIT_V1) and not signs & (
        Sign.TF1_NAME | Sign.V1_ALIAS | Sign.INHERITED
    )


def _era_of_module(own: Sign, programs: frozenset[Era], needs_proof: bool) -> Era:
    old = [era for era in (Era.TF1_GRAPH, Era.TF1_EAGER) if era in programs]
    modern = [era for era in (Era.CURRENT, Era.TF2_KERAS2) if era in programs]
    if old and modern and own & Sign.AMBIGUOUS and not own & (MODERN | Sign.V1_ALIAS | Sign.KERAS):
        # Each of its programs has run these calls with another meaning.
        return Era.UNKNOWN if needs_proof else old[0]
    if old and (not modern or is_old(own) or own & Sign.V1_ALIAS):
        return old[0]
    if modern and (not old or own & MODERN):
        return Era.TF2_KERAS2 if own & Sign.KERAS2 and len(modern) > 1 else modern[0]
    return Era.UNKNOWN
