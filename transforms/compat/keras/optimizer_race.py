import ast
from collections.abc import Iterator

from tfcodemod.analysis.project.sign import Sign
from tfcodemod.api import Call, Era, Finding, Module, Project, rule
from tfcodemod.names.dotted import last_part

from ._release import is_plain, release_of

_CORRECT_THEIR_BIAS = {"adam", "adamax", "nadam"}
_TRAIN = ("fit", "fit_generator", "train_on_batch")
_OF_A_STATE = (
    "before 2.3, Keras stored the next state while a training step still needed the last for its "
    "gradients. They now follow their formula, so training differs a little from an old run"
)
_MESSAGE = (
    "in standalone Keras this optimizer raced with its own step counter, and most often read it "
    "one too high. It now follows its formula, so the first steps, and all losses after them, "
    "differ a little from those of an old run"
)


@rule("optimizer-race", project=True)
def tell_of_other_first_steps(project: Project) -> Iterator[Finding]:
    """Adam, Adamax and Nadam of standalone Keras most often took other first steps.

    A training step raised the counter and read it in no set order, which made Adam's first step a
    quarter too short in most runs. A race cannot be restored, so it is said once for the project,
    by the run that migrates it. A stateful layer before Keras 2.3 raced with its state in that way.
    """
    facts = project.facts
    for path in filter(project.targets.__contains__, facts.outlines):
        known = facts.facts[path]
        is_old = known.era is Era.TF1_GRAPH and known.program_signs & Sign.STANDALONE_KERAS
        calls = {name.lower() for name in facts.outlines[path].calls} if is_old else set()
        if calls & {"compile", *_CORRECT_THEIR_BIAS}:
            module = project.module(path)
            for node in _optimizers(module) if release_of(module) else ():
                yield module.manual(node, _MESSAGE, said_once=True)
                return


@tell_of_other_first_steps.also(calls={"keras.layers"})
def tell_of_other_gradients(call: Call, module: Module) -> Iterator[Finding]:
    keyword, release = call.keyword("stateful"), release_of(module)
    if keyword and module.literal_of(keyword.value) is not False and release and is_plain(call):
        is_trained = any(module.inference.modules_that("call", it, module.path) for it in _TRAIN)
        if is_trained and release.is_standalone and release.version < (2, 3):
            yield module.manual(keyword, _OF_A_STATE, said_once=True)


def _optimizers(module: Module) -> Iterator[ast.expr]:
    for call in map(module.call, module.flow.calls):
        if call.name.startswith("keras.optimizers.") and is_plain(call):
            if last_part(call.name).lower() in _CORRECT_THEIR_BIAS:
                yield call.node
        elif call.method == "compile" and (given := call.argument(0, "optimizer")):
            if not call.name and str(module.literal_of(given)).lower() in _CORRECT_THEIR_BIAS:
                yield given
