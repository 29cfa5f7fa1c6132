import ast
from collections.abc import Iterator

from tfcodemod.analysis.values.kinds import Kind
from tfcodemod.api import Call, Finding, Fix, Module, Part, Reference, rule, use_support
from tfcodemod.names.dotted import SUPPORT_PACKAGE, last_part

from .._spelling import from_root
from ..training._arguments import Arguments, passed_to, swapped
from ..training._program import TRAINING, program_of
from ..training._receivers import (
    is_tensor,
    keras_part,
    may_be_on_model,
    may_be_own_method,
    uses_what_it_loads,
)
from ._optimizers import (
    CLASSES,
    POSITIONS,
    STANDALONE_POSITIONS,
    STANDALONE_RATES,
    Line,
    has_other_formula,
    helper_for,
    is_lazy,
    line_of,
    line_of_names,
    may_trace,
    touches_the_rate,
)

_HOMES = {"keras.optimizers", "tensorflow.optimizers", f"{SUPPORT_PACKAGE}.keras_optimizers"}
_CLIPS = ("clipnorm", "clipvalue", "global_clipnorm")
_MODERN = "takes Keras 3's steps, which differ in where epsilon is added and for embeddings"
_AS_THEY_WERE = {"Adafactor", "Lion", "schedules", "legacy", "experimental", "optimizers"}


@rule("optimizer-steps", references=_HOMES)
def keep_the_steps(reference: Reference, module: Module) -> Iterator[Finding]:
    """An optimizer takes Keras 3's arguments, and the steps of the release that it was written for.

    `decay` becomes a schedule. A helper class stands in for the older RMSprop, Adagrad and Nadam,
    and wherever an embedding's repeated rows have to be summed before they are squared.
    """
    full = keras_part(reference.meaning)
    name = CLASSES.get(last_part(full).lower())
    if ".schedules" in full or last_part(full) in _AS_THEY_WERE or reference.is_import:
        return
    call = module.call_of(reference.node)
    if name is None:
        yield from _other_member(last_part(full), reference, call, module)
    elif call:
        yield from _made(name, reference, call, module)
    elif not isinstance(module.parent(reference.node), ast.ClassDef):
        yield from _mentioned(name, reference, module)


def _other_member(
    name: str, reference: Reference, call: Call | None, module: Module
) -> Iterator[Finding]:
    given = call and call.argument(0, "identifier")
    if name == "get" and call and given:
        yield from _by_name(given, module)
    elif name not in ("Optimizer", "serialize"):
        message = f"`{name}` takes other steps in Keras 3. Make a built-in optimizer by its class"
        yield module.manual(reference.node, message)


def _mentioned(name: str, reference: Reference, module: Module) -> Iterator[Finding]:
    """A class that is called elsewhere gets a helper, which takes the old keywords."""
    line, program = line_of(reference), program_of(module)
    has_other_defaults = line is Line.STANDALONE and (
        name in STANDALONE_RATES or "clipnorm" in program.keywords | program.strings
    )
    if has_other_defaults or is_lazy(name, line, program):
        message = f"Keras 3's `{name}` has other defaults. Call it here, with its arguments"
        yield module.manual(reference.node, message)
    elif line is not Line.LATE or program.has_sparse_gradients or name == "Nadam":
        yield from _other_nadam(name, line, reference.node, module)
        fix = _to_helper(name, reference, True, module)
        yield module.safe(reference.node, f"Keras 3's `{name}` takes other arguments", fix)


def _made(name: str, reference: Reference, call: Call, module: Module) -> Iterator[Finding]:
    line, program = line_of(reference), program_of(module)
    old = (STANDALONE_POSITIONS if line is Line.STANDALONE else POSITIONS)[name]
    given = Arguments(call, module, old)
    if why := _objection(name, line, call, given, module):
        yield module.manual(call.node, why)
        return
    yield from _other_nadam(name, line, call.node, module)
    rate = given.get("lr") or given.get("learning_rate")
    given.drop("jit_compile", *["learning_rate"] * ("lr" in given))
    given.drop(*(it for it in ("epsilon", *_CLIPS) if it not in given))
    given.drop(*["decay"] * (given.literal("decay", 0) == 0))
    given.rename("lr", "learning_rate")
    if line is Line.STANDALONE:
        given.rename("clipnorm", "global_clipnorm")
        if name == "Adagrad":
            given.add("initial_accumulator_value=0.0")
        if name in STANDALONE_RATES and not rate:
            given.add(f"learning_rate={STANDALONE_RATES[name]}")
    is_plain_sgd = name == "SGD" and not given.literal("momentum")
    is_sparse = program.has_sparse_gradients and not (is_plain_sgd and not _clips(given))
    differs = has_other_formula(name, line, program) or is_sparse
    if differs and module.is_modern:
        yield module.remark(call.node, f"`{name}` {_MODERN}")
        given.drop("schedule_decay")
    is_hidden = call.has_hidden_arguments and line is not Line.LATE
    needs_helper = (differs and not module.is_modern) or is_hidden
    edits: list[Part] = []
    if "decay" in given and not needs_helper and rate and _is_number(rate, module):
        needs_helper = touches_the_rate(program)
        edits += [] if needs_helper else [_decayed(rate, given.take("decay"), module)]
    if rate and Kind.INT in module.kinds_of(rate):
        is_literal = isinstance(rate, ast.Constant)
        whole = module.replace(rate, f"{module.text_of(rate)}.0") if is_literal else None
        edits.append(whole or module.pass_to(rate, "float"))
    if needs_helper or "decay" in given:
        edits.append(_to_helper(name, reference, is_hidden or "decay" in given, module))
        if is_lazy(name, line, program) and not is_plain_sgd:
            given.add('rows="lazy"')
        elif is_sparse and _clips(given) and line is Line.STANDALONE:
            given.add('rows="dense"')
    elif last_part(reference.name) != name or _goes_by_our_name(reference, module):
        text, fix = from_root(module, f"keras.optimizers.{name}", reference.node)
        edits += [module.replace(reference.node, text), fix]
    if (fix := Fix.of(edits, given.fix(POSITIONS[name]))).edits:
        yield module.safe(call.node, f"`{name}` keeps the steps that it took", fix)


def _to_helper(name: str, reference: Reference, takes_old_keywords: bool, module: Module) -> Fix:
    """The import stands only for the class that the program's other calls get."""
    usual = name, line_of(reference), program_of(module)
    helper = helper_for(*usual, takes_old_keywords)
    return swapped(reference, helper, module, for_all=helper == helper_for(*usual))


def _other_nadam(name: str | None, line: Line, at: ast.AST, module: Module) -> Iterator[Finding]:
    """Where it is traced by other code than `fit`, the count of traces is not known."""
    program = program_of(module)
    if name == "Nadam" and line is Line.LATE and may_trace(program):
        message = "Keras 3 has mended a fault in Nadam's first steps"
        if module.is_modern:
            yield module.remark(at, message)
        elif not _trains_only_by_fit(module):
            advice = "Pass --modern to take the new steps"
            yield module.manual(at, f"{message}, which is kept only under `fit`. {advice}")


def _trains_only_by_fit(module: Module) -> bool:
    program = program_of(module)
    others = {"train_on_batch", "apply_gradients", "minimize", "function"}
    is_other = not others.isdisjoint(program.words) or "run_eagerly" in program.keywords
    resumes = "load_model" in program.words and uses_what_it_loads(TRAINING, module)
    return not (is_other or resumes or program.is_library)


def _goes_by_our_name(reference: Reference, module: Module) -> bool:
    """The program wrote `keras.optimizers`, and `compat` made that a module of its own."""
    return module.text_of(reference.node).startswith("keras_optimizers.")


def _clips(given: Arguments) -> list[str]:
    return [name for name in _CLIPS if given.literal(name)]


def _is_number(rate: ast.expr, module: Module) -> bool:
    return module.kinds_of(rate) <= {Kind.FLOAT, Kind.UNKNOWN}


def _objection(name: str, line: Line, call: Call, given: Arguments, module: Module) -> str:
    rate = given.get("lr") or given.get("learning_rate")
    if len(_clips(given)) > 1:
        return "Keras 3 clips in one way only. Keep one of `clipnorm` and `clipvalue`"
    if given.literal("use_ema"):
        return "Keras 3 keeps the moving average of weights in another way. Do without `use_ema`"
    if rate and is_tensor(rate, module):
        return "Keras 3 takes no variable as the rate. Pass a float, and set `learning_rate` later"
    if rate and line is Line.LATE and module.kinds_of(rate) == {Kind.FUNCTION}:
        return "Keras 2.11 called this once, and Keras 3 would in each step. Pass its result"
    if line is Line.LATE and "lr" in given:
        return "Keras 2.11 ignored `lr`. Write `learning_rate`, or leave it out"
    is_starred = any(isinstance(it, ast.Starred) for it in call.node.args)
    has_defaults = name in STANDALONE_RATES or "clipnorm" in program_of(module).strings
    if is_starred or (call.has_hidden_arguments and line is Line.STANDALONE and has_defaults):
        return f"Keras 3's `{name}` has other arguments and defaults. Write them out"
    return ""


def _decayed(rate: ast.expr, decay: str, module: Module) -> Fix:
    text, fix = from_root(module, "keras.optimizers.schedules.InverseTimeDecay", rate)
    return Fix.of(module.wrap(rate, f"{text}(", f", 1, {decay})"), fix)


@keep_the_steps.also(methods={"compile"})
def keep_named_steps(call: Call, module: Module) -> Iterator[Finding]:
    if not may_be_on_model(call, module) or may_be_own_method(call, module):
        return
    given = call.argument(0, "optimizer")
    if given:
        yield from _by_name(given, module)
    elif call.keyword("loss") and not call.has_hidden_arguments and program_of(module).trains:
        if made := _named("RMSprop", call.node, module):
            fix = module.add_argument(call.node, f"optimizer={made[0]}"), made[1]
            yield module.safe(call.node, "the default optimizer took other steps", fix)


def _by_name(given: ast.expr, module: Module) -> Iterator[Finding]:
    program, kinds = program_of(module), module.kinds_of(given)
    if kinds.isdisjoint({Kind.STRING, Kind.UNKNOWN}) or not program.trains:
        return
    message = "an optimizer of this name took other steps"
    name = CLASSES.get(str(module.literal_of(given)).lower())
    yield from _other_nadam(name, line_of_names(program), given, module)
    made = name and _named(name, given, module)
    if name and isinstance(given, ast.Constant):
        if made:
            yield module.safe(given, message, module.replace(given, made[0]), made[1])
        elif given.value not in (name, name.lower()):
            yield module.safe(given, message, module.replace(given, f'"{name.lower()}"'))
        elif module.is_modern and has_other_formula(name, line_of_names(program), program):
            yield module.remark(given, f"`{name}` {_MODERN}")
    elif made or not name:
        named = {CLASSES[it.lower()] for it in program.strings if it.lower() in CLASSES}
        if any(_named(it, given, module) for it in named or CLASSES.values()):
            line = f'"{line_of_names(program).value}"'
            yield module.safe(given, message, passed_to(given, "old_optimizers.get", module, line))


def _named(name: str, at: ast.AST, module: Module) -> tuple[str, Fix] | None:
    """What to write for a name, where Keras 3 would make something else of it."""
    program = program_of(module)
    line, arguments = line_of_names(program), []
    if line is Line.STANDALONE and name in STANDALONE_RATES:
        arguments.append(STANDALONE_RATES[name])
        arguments += ["initial_accumulator_value=0.0"] * (name == "Adagrad")
    is_sparse = program.has_sparse_gradients and name != "SGD"
    if (is_sparse or has_other_formula(name, line, program)) and not module.is_modern:
        arguments += ['rows="lazy"'] * (is_lazy(name, line, program) and name != "RMSprop")
        text, fix = use_support(module, helper_for(name, line, program), at)
    elif arguments:
        text, fix = from_root(module, f"keras.optimizers.{name}", at)
    else:
        return None
    return f"{text}({', '.join(arguments)})", fix
