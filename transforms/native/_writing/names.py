"""TensorFlow 1's names and arguments, as TensorFlow 2 or a helper has them. Unknown ones stop."""

import ast
from functools import partial

from tfcodemod.api import Reference
from tfcodemod.names.dotted import SUPPORT_PACKAGE, is_under, loads_tensorflow, longest_prefix

from .._limits import why_not
from .._reading.atoms import Does, Library, Tag
from .._reading.meanings import (
    COLLECTION_KEYS,
    LONG_GONE,
    MEANINGS,
    VARIABLE_COLLECTIONS,
    is_random,
    short,
)
from .._reading.successors import (
    CONSTANTS,
    DEFAULTS,
    KEPT,
    KERAS,
    PASSED_WHOLE,
    TEMPLATES,
    changed,
    namespaces,
    same,
)
from .._reading.values import argument
from .arguments import bound_arguments, check_helper, check_passed_on
from .output import Output, Sheet
from .rearranging import Rearranging, kind_of_start

_UNUSED = (
    "no run is known to reach this, so it cannot be told what it builds: call it, or take it out"
)


class Names(Rearranging):
    def __init__(self, output: Output, sheet: Sheet, done: set[ast.AST]) -> None:
        super().__init__(output, sheet)
        self.kept_roots: set[str] = set()
        self._imported = {
            it.asname or it.name.partition(".")[0]
            for statement, _ in self.module.flow.imports
            for it in statement.names
        }
        references = [it for it in self.module.references if not it.is_import]
        self._aliases = {
            self.module.text_of(target)
            for it in references
            if (statement := self._alias_statement(it))
            for target in statement.targets
        }
        for reference in references:
            if reference.node not in done and isinstance(reference.node, ast.expr):
                self._convert(reference, reference.node)

    def _alias_statement(self, reference: Reference) -> ast.Assign | None:
        """Such as `layers = tf.layers`."""
        parent = self.module.parent(reference.node)
        is_space = short(reference.meaning) in namespaces()
        is_alias = isinstance(parent, ast.Assign) and all(
            isinstance(it, ast.Name) for it in parent.targets
        )
        return parent if is_space and is_alias and isinstance(parent, ast.Assign) else None

    def _root(self, node: ast.expr) -> str:
        while isinstance(node, ast.Attribute):
            node = node.value
        return getattr(node, "id", "")

    def _convert(self, reference: Reference, node: ast.expr) -> None:
        sheet, name, root = self.sheet, short(reference.meaning), self._root(node)
        if not name or name.startswith(KEPT):
            self._other_library(reference, node, name)
            return
        if statement := self._alias_statement(reference):
            sheet.remove(statement)
            return
        parent = self.module.parent(node)
        call = parent if isinstance(parent, ast.Call) and parent.func is node else None
        is_alias = (
            root not in self._imported
            and root not in self._aliases
            and root in self.module.scope_of(node).holder_of(root).local_names
        )
        if name.startswith(("app.flags", "flags")):
            self._flags(node, name.removeprefix("app.").removeprefix("flags"), call, is_alias)
        elif is_alias and not call and isinstance(node, ast.Name):
            pass
        elif not self._rewrite(reference, node, name, call):
            is_unused = name in MEANINGS and node not in self.values.where
            # In a function that nothing calls, it stays behind under its old name.
            sheet.forbid(node, _UNUSED if is_unused else why_not(name), partial(sheet.tf, name))
        elif (
            node not in self.values.where
            and call not in self.values.where
            and name in MEANINGS
            and MEANINGS[name].does & ~(Does.RANDOM | Does.LOOKS_UP_ROWS | Does.OPENS_NAME_SCOPE)
        ):
            self._stop(node, _UNUSED)
        if (
            call
            and call in self.values.where
            and (is_random(name) or name.endswith("_initializer"))
            and argument(call, None, "seed")
        ) or name.endswith("set_random_seed"):
            self.output.remark(
                node,
                "random operations keep their distribution, but this seed gives other "
                "numbers than before",
            )

    def _other_library(self, reference: Reference, node: ast.expr, name: str) -> None:
        full = reference.name
        if full.startswith(KERAS):
            self.sheet.put(node, partial(self.sheet.library, "keras", full.removeprefix("keras.")))
        elif name or full.startswith(
            tuple(
                f"{SUPPORT_PACKAGE}.{it}." for it in ("whole_shapes", "flag_values", "lazy_losses")
            )
        ):
            self.kept_roots.add(self._root(node))
        elif full == "tensorflow" and self._is_only_named(node):
            self.sheet.put(node, self.sheet.tf)
        elif loads_tensorflow(full):
            if not self.sheet.is_removed(self.module.statement_of(node)):
                self.kept_roots.add(self._root(node))
            self.sheet.forbid(node, why_not(full))

    def _is_only_named(self, node: ast.expr) -> bool:
        """As in `tf1 = tf`, or in a test for a name that is long gone."""
        statement = self.module.statement_of(node)
        words = {getattr(it, "value", None) for it in ast.walk(getattr(statement, "test", node))}
        return isinstance(self.module.parent(node), ast.Assign) or bool(words & LONG_GONE)

    def _flags(self, node: ast.expr, rest: str, call: ast.Call | None, is_alias: bool) -> None:
        sheet = self.sheet
        if is_under(rest, ".FLAGS"):
            is_held = is_alias and rest.count(".") > self.module.text_of(node).count(".")
            if not is_held:
                sheet.put(
                    node, lambda: sheet.helper("command_line.FLAGS") + rest.removeprefix(".FLAGS")
                )
        elif not is_alias:
            sheet.put(node, lambda: sheet.library("absl.flags") + rest)
        for keyword in call.keywords if call else ():
            if call and keyword.arg in ("flag_name", "default_value", "docstring"):
                sheet.items(call).labels[keyword] = {
                    "flag_name": "name",
                    "default_value": "default",
                    "docstring": "help",
                }[keyword.arg]

    def _rewrite(
        self, reference: Reference, node: ast.expr, name: str, call: ast.Call | None
    ) -> bool:
        sheet, meaning = self.sheet, MEANINGS.get(name)
        is_current = not reference.on_v1 and reference.meaning == reference.name
        if name == "errors.FailedPreconditionError":
            self._stop(node, "a variable has its value from the start now: take this handler out")
        if call and self._special(call, name):
            return True
        if known := longest_prefix(name, same()):
            if (
                known == name
                or known.startswith("data.")
                or "." not in known.removeprefix("dtypes.")
            ):
                self._spell(node, same()[known] + name[len(known) :])
                return True
        if name in LONG_GONE and any(
            isinstance(it, ast.If | ast.Try) for it in self.module.ancestors(node)
        ):
            self._spell(node, name)
            if call and (ghosts := set(filter(self.values.is_ghost, call.args))):
                sheet.items(call).dropped |= ghosts
        elif name in CONSTANTS or name.removeprefix("GraphKeys.") in COLLECTION_KEYS:
            value = CONSTANTS.get(name) or f'"{COLLECTION_KEYS[name.removeprefix("GraphKeys.")]}"'
            sheet.put(node, partial(sheet.helper, value) if value.startswith("store.") else value)
        elif is_current and any(name == new for new, _, _ in changed().values()):
            self._spell(node, name)
        elif meaning and meaning.helper:
            is_class = (
                not call and meaning.gives == (Tag.START,) and self._is_given_uncalled(node, name)
            )
            sheet.put(node, partial(sheet.helped if is_class else sheet.helper, meaning.helper))
            calls = (
                [call]
                if call
                else [it for it, names in self.values.libraries.items() if name in names]
            )
            for each in () if meaning.does & Does.MAKES_OPTIMIZER else calls:
                check_helper(
                    each,
                    meaning,
                    self.output.sheet(each),
                    self._stop,
                    ["collections"] * (name == "get_variable") if call else ["state_is_tuple"],
                )
            self._file_under(call if name == "get_variable" else None)
        elif name in changed() and (call or name.endswith(PASSED_WHOLE)):
            self._spell(node, changed()[name][0])
            if call:
                self._rearrange(call, name)
            elif name == "nn.softmax_cross_entropy_with_logits":
                for each in (it for it, names in self.values.libraries.items() if name in names):
                    if self.values.may_pass_gradients(argument(each, 0, "labels")):
                        self._stop(each, "these labels took no gradient: call the loss by its name")
        elif (kind := kind_of_start(name)) in DEFAULTS and self._is_passed_as_start(node):
            settings = ", ".join(map("=".join, DEFAULTS[kind].items()))
            sheet.put(node, lambda: f"{sheet.tf(changed()[name][0])}({settings})")
        elif name in TEMPLATES and call:
            self._fill(call, *TEMPLATES[name])
        else:
            return False
        return True

    def _is_given_uncalled(self, node: ast.expr, name: str) -> bool:
        """Whether TensorFlow made an object of this class, which is a function in the helper."""
        values, atom = self.values, Library(f"tensorflow.{name}")
        given = (
            it
            for call in values.libraries
            for it in (*call.args, *(k.value for k in call.keywords))
        )
        if not any(atom in values.of(it) for it in given):
            return False
        called = (call.func for call, names in values.libraries.items() if name in names)
        if any(not isinstance(it, ast.Attribute) for it in called):
            self._stop(node, "this initializer is called only at times: call it where it is named")
        return True

    def _is_passed_as_start(self, node: ast.expr) -> bool:
        """TensorFlow made an object of an initializer's class."""
        parent = self.module.parent(node)
        return isinstance(parent, ast.keyword) and (parent.arg or "").endswith("initializer")

    def _spell(self, node: ast.expr, name: str) -> None:
        self.sheet.put(node, partial(self.sheet.tf, name))

    def _file_under(self, call: ast.Call | None) -> None:
        sheet, keywords = self.sheet, call.keywords if call else ()
        keyword = next((it for it in keywords if it.arg == "collections"), None)
        if call and keyword:
            sheet.items(call).dropped.add(keyword)
            sheet.wrap(call, lambda text: sheet.helped("store.file_under", keyword.value, text))

    def _special(self, call: ast.Call, name: str) -> bool:
        sheet, output = self.sheet, self.output
        if name == "Variable":
            is_stored = output.has_registry or call in output.replay.traced
            sheet.put(
                call.func,
                partial(sheet.helper, "store.variable") if is_stored else partial(sheet.tf, name),
            )
            self._rearrange(
                call,
                name,
                (
                    "",
                    "initial_value trainable collections validate_shape caching_device "
                    "name variable_def dtype",
                    "initial_value trainable collections * name dtype",
                ),
            )
            self._file_under(call)
        elif name == "name_scope":
            is_stored = output.has_registry or bool(self.values.doing(Does.SUMMARISES))
            is_stored |= self.values.has(argument(call, 0, "name"), Tag.NONE)
            sheet.put(
                call.func,
                partial(sheet.helper, "store.name_scope")
                if is_stored or len(call.args) + len(call.keywords) > 1
                else partial(sheet.tf, name),
            )
        elif (
            name == "where"
            and len(call.args) + len([it for it in call.keywords if it.arg != "name"]) > 1
        ):
            self._fill(
                call, "condition x y name", "tf.raw_ops.Select(condition={condition}, x={x}, y={y})"
            )
        elif name in ("get_collection", "add_to_collection") and call in self.values.where:
            self._collection(call, name)
        elif name == "summary.FileWriter":
            self._rearrange(
                call, name, ("", "logdir graph max_queue flush_secs graph_def", "logdir")
            )
            self._spell(call.func, "summary.create_file_writer")
        elif name.endswith((".arg_scope", ".repeat")) and name in MEANINGS:
            sheet.put(call.func, partial(sheet.helper, MEANINGS[name].helper))
            check_passed_on(call, sheet, self._stop)
        elif name == "placeholder_with_default" and Tag.INPUT not in self.values.of(call):
            template = "tf.raw_ops.PlaceholderWithDefault(input={input}, shape={shape})"
            self._fill(call, "input shape name", template)
        elif name.startswith(("data.make_", "data.Iterator.")) and call in self.values.libraries:
            return name in MEANINGS and isinstance(
                call.func, ast.Attribute
            )  # done with the sessions
        elif name == "group":
            sheet.put(call, lambda: f"[{', '.join(map(sheet.of, call.args))}]")
        elif name == "control_dependencies":
            if (
                self.values.code_of(call) in output.graph.hosts
                if call in self.values.where
                else False
            ):
                return False
            sheet.put(
                call,
                lambda: (
                    f"{sheet.tf(name)}([it for it in "
                    f"{sheet.tf('nest.flatten')}({sheet.of(call.args[0])}) if it is not None])"
                ),
            )
        elif name.startswith("logging.") and name not in TEMPLATES:
            method = (
                name.removeprefix("logging.")
                .replace("warn", "warning")
                .replace("warninging", "warning")
            )
            if method not in ("debug", "info", "warning", "error", "fatal"):
                return False
            self._spell(call.func, f"get_logger().{method}")
        else:
            return False
        return True

    def _collection(self, call: ast.Call, name: str) -> None:
        sheet, key = self.sheet, self.values.collection_key(call)  # type: ignore[attr-defined]
        is_live = key in self.values.live_collections
        if name == "add_to_collection":
            if is_live:
                sheet.put(call.func, partial(sheet.helper, "collected.add_to_collection"))
            else:
                given = bound_arguments(call, ["name", "value"], (), self._stop)
                sheet.put(
                    call,
                    lambda: (
                        f"{sheet.helper('store.file_under')}([{sheet.of(given['name'])}], "
                        f"{sheet.of(given['value'])})"
                    ),
                )
            return
        member = {
            "update_ops": "collected.apply_updates",
            "regularization_losses": "store.regularization_losses",
        }.get(key)
        member = member or (
            f"store.{VARIABLE_COLLECTIONS[key]}" if key in VARIABLE_COLLECTIONS else ""
        )
        if member:
            sheet.items(call).dropped.add(
                [*call.args, *(it for it in call.keywords if it.arg == "key")][0]
            )
        elif is_live and argument(call, 1, "scope"):
            self._stop(call, "tensors cannot be chosen by their scope: use a collection for each")
        sheet.put(
            call.func,
            partial(
                sheet.helper,
                member or ("collected.get_collection" if is_live else "store.collection"),
            ),
        )
