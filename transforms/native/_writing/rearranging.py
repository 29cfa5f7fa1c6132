"""Puts a call's arguments where its successor takes them."""

import ast
import math
from functools import partial

from .._reading.atoms import NOTHING, Box, Function, Tag
from .._reading.calls import RETURNED
from .._reading.successors import (
    DEFAULTS,
    DROPPED,
    RENAMED,
    changed,
)
from .._reading.values import argument, is_constant
from .arguments import bound_arguments
from .output import Output, Sheet


def kind_of_start(name: str) -> str:
    return name.removeprefix("initializers.").removesuffix("_initializer") * ("init" in name)


class Rearranging:
    def __init__(self, output: Output, sheet: Sheet) -> None:
        self.output, self.sheet = output, sheet
        self.values, self.module = output.values, sheet.module
        self._stop = output.values.stop

    def _fill(self, call: ast.Call, parameters: str, template: str) -> None:
        """`{x}` is an argument, `{x!r}` one as an operand, and `{rest}` the others.

        A parameter `x=0` has a default.
        """
        sheet, names = self.sheet, [it.partition("=")[0] for it in parameters.split()]
        given = bound_arguments(call, names, ["name"], self._stop)
        for key, _, default in (it.partition("=") for it in parameters.split()):
            if default and key not in given:
                template = template.replace(f"{{{key}}}", default)
        required = [it for it in names if f"{{{it}}}" in template or f"{{{it}!r}}" in template]
        if not given.keys() >= set(required):
            self._stop(call, "this call lacks an argument")
            return

        def filled() -> str:
            rest = "".join(
                f", {key}={sheet.of(it)}"
                for key, it in given.items()
                if key not in (*required, "name", "sess")
            )
            text = template.replace("tf.", f"{sheet.tf()}.") if "tf." in template else template
            text = (
                text.replace("keras.", f"{sheet.library('keras')}.") if "keras." in text else text
            )
            for key in required:
                text = text.replace(f"{{{key}!r}}", f"{{{key}_operand}}")
            operands = {
                f"{key}_operand": sheet.operand(given[key])
                for key in required
                if f"{key}_operand" in text
            }
            return text.format(
                rest=rest,
                **operands,
                **{key: sheet.of(sheet.module.tree.outer_span(given[key])) for key in required},
            )

        sheet.put(call, filled)

    def _rearrange(
        self, call: ast.Call, name: str, successor: tuple[str, str, str] | None = None
    ) -> None:
        _, old, new = (it.split() for it in successor or changed()[name])
        given, items = bound_arguments(call, old, (), self._stop), self.sheet.items(call)
        is_placed, passed = True, set()
        for place, (key, value) in enumerate(given.items()):
            part = next((it for it in call.keywords if it.value is value), value)
            label = (
                key
                if key in new
                else next((it for it in RENAMED.get(key, "").split() if it in new), "")
            )
            if not label:
                items.dropped.add(part)
                if (
                    key not in DROPPED
                    and not is_constant(value, None)
                    and not (key == "dtype" and "init" in name)
                ):
                    self._stop(value, f"`{key}` is not supported here: leave it out")
            is_placed = is_placed and part is value and new[place : place + 1] == [label]
            if (label and (label != key if part is not value else not is_placed)) or (
                key == "keep_prob" and part is value
            ):
                items.labels[part] = label
                is_placed = False
            passed.add(label)
        items.dropped |= {it for it in call.keywords if it.arg not in old}
        items.added += [
            f"{key}={value}"
            for key, value in DEFAULTS.get(kind_of_start(name), {}).items()
            if key not in passed
        ]
        self._adjust(call, name, given)
        if name in ("cond", "case", "while_loop") and self._may_give_a_list_of_one(given):
            self.sheet.wrap(call, partial(self.sheet.helped, "tf1_ops.unpacked"))

    def _may_give_a_list_of_one(self, given: dict[str, ast.expr]) -> bool:
        values, listed = self.values, given.get("loop_vars")
        if listed:
            results = NOTHING if hasattr(listed, "elts") else values.of(listed)
        else:
            atoms = values.deep(it for each in given.values() for it in values.of(each))
            branches = (it.code for it in atoms if isinstance(it, Function))
            results = NOTHING.union(*(values.held(it, RETURNED) for it in branches))
        return any(isinstance(it, Box) and not values.held(it, 1) for it in results)

    def _list_branches(self, branches: ast.Dict, exclusive: ast.expr | None) -> None:
        """A tensor is no key any more."""
        if len(branches.keys) > 1 and not is_constant(exclusive, True):
            self._stop(branches, "these were tried in the order of their names: list them as pairs")
        pairs = [(key or it, it) for key, it in zip(branches.keys, branches.values, strict=True)]
        text = self.sheet.of
        self.sheet.put(
            branches, lambda: f"[{', '.join(f'({text(key)}, {text(it)})' for key, it in pairs)}]"
        )

    def _adjust(self, call: ast.Call, name: str, given: dict[str, ast.expr]) -> None:
        sheet, values = self.sheet, self.values
        if keep := given.get("keep_prob"):
            is_number = isinstance(keep, ast.Constant) and isinstance(keep.value, int | float)
            is_whole = isinstance(keep, ast.Name | ast.Attribute | ast.Call | ast.Subscript)
            sheet.wrap(
                keep,
                lambda text: (
                    f"{round(1.0 - float(text), 12)}"
                    if is_number
                    else f"1 - {text}"
                    if is_whole
                    else f"1 - ({text})"
                ),
            )
        elif name == "nn.softmax_cross_entropy_with_logits" and "labels" in given:
            if call not in values.where or values.may_pass_gradients(given["labels"]):
                sheet.wrap(given["labels"], lambda text: f"{sheet.tf('stop_gradient')}({text})")
        elif name == "case" and isinstance(branches := given.get("pred_fn_pairs"), ast.Dict):
            self._list_branches(branches, given.get("exclusive"))
        elif name == "while_loop" and len(getattr(given.get("loop_vars"), "elts", "..")) == 1:
            sheet.wrap(call, lambda text: f"{text}[0]")
        elif name == "hessians" and values.has(given.get("xs"), Tag.VARIABLE):
            self._stop(call, "this fails for a variable now: nest two tapes, and use `jacobian`")
        elif name == "nn.embedding_lookup" and any(
            isinstance(it, Box) and Tag.VARIABLE in values.contents(it)
            for it in values.of(given.get("params"))
        ):
            self._stop(call, "a table in several parts is not supported: make it one variable")
        elif name == "constant" and "shape" in given:
            if self._may_be_short(given.get("value"), given["shape"]):
                sheet.put(call.func, partial(sheet.helper, "tf1_ops.padded_constant"))
        elif kind_of_start(name) == "constant":
            if self._may_be_short(given.get("value"), self._shape_for(call)):
                sheet.put(call.func, partial(sheet.helper, "tf1_ops.padded_initializer"))

    def _shape_for(self, start: ast.Call) -> ast.expr | None:
        """That of the variable, where an initializer is written in its call."""
        parent = self.module.parent(start)
        call = self.module.parent(parent) if isinstance(parent, ast.keyword) else parent
        if not isinstance(call, ast.Call):
            return None
        if call.func is start:
            return argument(call, 0, "shape")
        return argument(call, 1, "shape") if self.values.library(call) == "get_variable" else None

    def _may_be_short(self, value: ast.expr | None, shape: ast.expr | None) -> bool:
        """Whether a list may have too few values for its shape."""
        if not (value and hasattr(value, "elts")):
            return any(isinstance(it, Box) for it in self.values.of(value))
        count = sum(isinstance(it, ast.Constant | ast.Name) for it in ast.walk(value))
        sizes = [getattr(it, "value", None) for it in getattr(shape, "elts", [shape])]
        return 1 < count < math.prod(it if isinstance(it, int) else math.inf for it in sizes)
