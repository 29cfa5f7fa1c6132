import ast
from collections.abc import Iterator

from tfcodemod.analysis.project.sign import Sign
from tfcodemod.api import Call, Finding, Module, Reference, rule
from tfcodemod.names.dotted import V1, V2, is_bare

from ...normalise._fates import Change, Fate, fate_of
from ...normalise._respelling import Respelling, respell, short
from ...normalise._tables import changes, table

_SUMMARIES = {f"tensorflow.summary.{kind}" for kind in "audio histogram image scalar text".split()}


@rule("compat-name", nodes={ast.Module})
def name_the_api_that_has_it(_: ast.Module, module: Module) -> Iterator[Finding]:
    """In a module that mixes both APIs, a name that only the other one has says so.

    An old name or keyword in TensorFlow 2 code gets `compat.v1`. A new name in a module whose `tf`
    is `compat.v1` gets `compat.v2`, as in the TensorFlow 2 branch of a version check.
    """

    def judge(reference: Reference) -> Fate | None:
        fate = fate_of(reference.name, reference.on_v1)
        if not fate or fate.change is not Change.OTHER_API:
            return None
        # A check for an old name already finds the right branch. One for a new name worked
        # until `tf` became `compat.v1`.
        is_moving = reference.on_v1 and is_bare(reference.spelled)
        return fate if is_moving or not module.is_guarded(reference.node) else None

    yield from Respelling(module, judge).findings()


@name_the_api_that_has_it.also(calls={"tensorflow"})
def name_the_api_that_takes_it(call: Call, module: Module) -> Iterator[Finding]:
    reference = call.reference
    assert reference
    if reference.on_v1:
        keyword = _keyword_of("current", call)
        api, why = V2, keyword and f"takes `{keyword}`"
    else:
        keyword = _keyword_of("compat.v1", call)
        api, why = V1, keyword and f"takes `{keyword}`"
        if not why and _is_graph_summary(call, module):
            why = "makes a summary that a session can fetch"
    if not why or not isinstance(reference.node, ast.expr):
        return
    if not module.is_guarded(call.node) or (reference.on_v1 and is_bare(reference.spelled)):
        target = api + call.name.removeprefix("tensorflow")
        fix = respell(reference.node, target, module)
        yield module.safe(reference.node, f"only {short(target)} {why}", fix)


def _keyword_of(era: str, call: Call) -> str | None:
    """A keyword of the call that only this era's function takes."""
    own = table("public")[f"{era} keywords"].get(call.name, ())
    renamed = changes("keywords").get(call.name, ())
    given = (keyword.arg for keyword in call.node.keywords)
    return next((name for name in given if name in own and name not in renamed), None)


def _is_graph_summary(call: Call, module: Module) -> bool:
    if call.name not in _SUMMARIES or call.argument(2, "step") or call.has_hidden_arguments:
        return False
    return bool(module.facts.program_signs & Sign.MERGES_SUMMARIES) and module.facts.in_graph_mode
