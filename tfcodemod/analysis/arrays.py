"""Follows the forms of arrays and tensors through the calls that make and reshape them."""

import re
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

from tfcodemod.analysis import containers
from tfcodemod.analysis.array_calls import form_given_by
from tfcodemod.analysis.array_forms import PYTHON_INT, Form, broadcast, form_of, forms_in
from tfcodemod.analysis.library import method_name
from tfcodemod.analysis.refinement import Refinement
from tfcodemod.analysis.terms import UNKNOWN_TERM, Ref
from tfcodemod.analysis.values import Kind, Value

# The names of lists whose items differ in shape, and of lists whose length depends on the data.
UNEVEN, WORDS = "uneven", "words"
_GIVES_UNEVEN = re.compile(r"get_weights|texts_to_sequences|(trainable|global)_variables|gradients")
_GIVES_WORDS = re.compile(r"split|findall|\w*tokenize|text_to_word_sequence")
_SAME_NUMBERS = ("eval", "numpy")
_ARRAY_LIBRARIES = ("cv2.", "keras.", "numpy.", "scipy.", "tensorflow.")


class Arrays(Refinement):
    """Here a tensor is an ARRAY too, and the name of an ARRAY holds its `Form`."""

    budget = 120  # It is asked about all arithmetic, and a form is soon lost anyway.

    def attribute(self, value: Value, name: str, reader: str) -> Iterable[Value]:
        if value.kind is Kind.ARRAY and name == "T":
            return [value]
        return super().attribute(value, name, reader)

    def _evaluate(self, ref: Ref) -> Iterable[Value]:
        operation, *parts = self.term(ref)
        if operation in ("item", "slice", "element", "unpacked"):
            bases = self._of(ref, parts[0])
            if all(base.kind in (Kind.ARRAY, Kind.NONE) for base in bases):
                if operation == "item":
                    return [self._indexed(form, ref, parts[1]).value for form in forms_in(bases)]
                return [form.plus(-(operation != "slice")).value for form in forms_in(bases)]
        return super()._evaluate(ref)

    def _indexed(self, form: Form, ref: Ref, key: int) -> Form:
        written = self.term(Ref(ref.path, key))
        for index in written[2] if list(written[:2]) == ["sequence", "tuple"] else [key]:
            kinds = {value.kind for value in self._of(ref, index)}
            if kinds == {Kind.INT}:
                form = form.plus(-1)
            elif kinds == {Kind.NONE}:
                form = form.plus(1)
            elif index != UNKNOWN_TERM:  # which a slice is
                form = Form(max(form.rank - 1, 0), False, form.dtype)
        return form

    def _operation(self, ref: Ref, operator: str, left: int, right: int) -> Iterator[Value]:
        lefts, rights = self._of(ref, left), self._of(ref, right)
        is_format = operator == "Mod" and all(value.kind is not Kind.ARRAY for value in lefts)
        if all(value.kind is not Kind.ARRAY for value in lefts | rights) or is_format:
            yield from super()._operation(ref, operator, left, right)
            return
        for one, other in product(forms_in(lefts), forms_in(rights)):
            form = broadcast(one, other)
            if operator == "MatMult":
                form = Form(min(one.rank, other.rank, 2) // 2 * 2)
            elif operator == "Compare" or (operator == "Div" and "int" in form.dtype):
                form = form._replace(dtype="")
            elif form.is_scalar and PYTHON_INT in (one.dtype, other.dtype) and "int" in form.dtype:
                form = form._replace(dtype="int64" if form.dtype == "int64" else PYTHON_INT)
            yield form.value

    def _call(self, ref: Ref, *_: Any) -> Iterator[Value]:
        site = self.site(ref)
        callees = {callee.kind for callee in site.callee}
        is_library = site.name.startswith(_ARRAY_LIBRARIES)
        method = method_name(site) if callees == {Kind.UNKNOWN} else ""
        name = site.name.rpartition(".")[2] or method
        if not callees:
            return
        if method == "run" and site.positional:
            yield from site.argument(0)
        elif method in _SAME_NUMBERS:
            yield from site.receiver
        elif _GIVES_UNEVEN.fullmatch(name):
            yield Value(Kind.LIST, UNEVEN)
        elif _GIVES_WORDS.fullmatch(name) and not is_library:
            yield Value(Kind.LIST, WORDS)
        elif (is_library or method) and (forms := form_given_by(site, name)) is not None:
            yield from (form.value for form in forms)
        elif site.name in ("builtins.abs", "builtins.round") and site.positional:
            yield from (form_of(value).value for value in site.argument(0))
        else:
            yield from super()._call(ref)

    def elements(self, value: Value) -> set[Value]:
        return set(containers.elements(self, [value]))
