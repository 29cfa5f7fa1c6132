"""What a module's flow of values tells of its age, where no name does."""

from tfcodemod.analysis.flow.statements import ModuleFlow
from tfcodemod.knowledge.keras.legacy_switch import switches_in
from tfcodemod.knowledge.keras.marks import Mark, keras_marks
from tfcodemod.knowledge.tensorflow.marks import mode_marks


def marks_by_term(module: ModuleFlow) -> dict[int, list[str]]:
    marks: dict[int, list[str]] = {}
    for term, mark in (
        *keras_marks(module.terms, module.flow["classes"]),
        *mode_marks(module.terms),
        *((module.term_of[it], Mark.SETS_LEGACY_KERAS.value) for it in switches_in(module.tree)),
    ):
        marks.setdefault(term, []).append(mark)
    return marks
