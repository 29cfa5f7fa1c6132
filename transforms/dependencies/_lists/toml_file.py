"""The requirements in pyproject.toml (the standard tables and Poetry's) and in a Pipfile."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from tfcodemod.api import Document, Part, Span

from .._versions import allows_python, is_tensorflow, lenient_specifier, table, upper_bounds
from .markers import apart_from_python, pythons_of_marker
from .pin import Condition, Pin, PinList, Pythons, after_line, pin_in_quotes, without_line

_STRING = r"""(?:"(?:[^"\\\n]|\\.)*"|'[^'\n]*')"""
_INLINE = rf"""\{{(?:{_STRING}|[^}}"'])*\}}"""
_LIST = rf"""\[(?:{_STRING}|{_INLINE}|#.*\n|[^\]{{"'#])*\]"""
_TABLE = re.compile(
    r"^[ \t]*\[([\w.\"-]+)\].*(?:\n|\Z)((?:(?![ \t]*\[[\[\w]).+\n?|\n)*)", re.MULTILINE
)
_ENTRY = re.compile(
    rf"""^(?P<indent>[ \t]*)(?P<key>["']?(?P<name>[\w.-]+)["']?)(?P<equals>[ \t]*=[ \t]*)"""
    rf"(?P<value>{_STRING}|{_INLINE}|{_LIST})",
    re.MULTILINE,
)
_ITEM = re.compile(rf"#.*|{_INLINE}|({_STRING})")
_FIELD = re.compile(rf"([\w-]+)[ \t]*=[ \t]*({_STRING})")
_POETRY = r"tool\.poetry\.(?:dev-|group\.[^.]+\.)?dependencies"
_KEYED_TABLE = re.compile(rf"{_POETRY}|(?:dev-)?packages")
_MAIN_TABLES = {"project", "tool.poetry.dependencies", "packages"}
_ARRAYS = re.compile(
    r"project\.dependencies|tool\.uv\.\w+-dependencies"
    r"|(project\.optional-dependencies|dependency-groups|tool\.pdm\.dev-dependencies)\..*"
)
_CONDITIONS = {"python", "platform", "markers", "python_version", "sys_platform", "os_name"}


def toml_lists(document: Document) -> Iterator[PinList]:
    tables = list(_TABLE.finditer(document.text))
    for found in tables:
        entries = list(_ENTRY.finditer(document.text, *found.span(2)))
        if _KEYED_TABLE.fullmatch(found[1]):
            yield _keyed_list(document, found, entries, tables)
        for entry in entries:
            if _ARRAYS.fullmatch(f"{found[1]}.{entry['name']}"):
                yield PinList(_in_array(document, entry), found[1] not in _MAIN_TABLES)


def _in_array(document: Document, entry: re.Match[str]) -> list[Pin]:
    items = _ITEM.finditer(document.text, *entry.span("value"))
    return list(filter(None, (pin_in_quotes(document, item.span()) for item in items if item[1])))


def _keyed_list(
    document: Document,
    own: re.Match[str],
    entries: Sequence[re.Match[str]],
    tables: Sequence[re.Match[str]],
) -> PinList:
    below = [found for found in tables if found[1].startswith(f"{own[1]}.")]
    names = [entry["name"] for entry in entries] + [_last_key(found) for found in below]
    found = [_keyed_pin(document, entry) for entry in entries]
    found += [_pin_with_own_table(document, its) for its in below]
    pins = [pin for pin in found if pin and pin.name != "python"]
    python = next((pin for pin in found if pin and pin.name == "python"), None)
    if own[1] == "tool.poetry.dependencies":
        extras = [
            _in_array(document, entry)
            for other in tables
            if other[1] == "tool.poetry.extras"
            for entry in _ENTRY.finditer(document.text, *other.span(2))
        ]
        pins = [_with_extras(document, pin, extras) for pin in pins]
        if "python" not in names and "requires-python" not in document.text:
            # Poetry then locks for every Python since 2.7.
            top = (own.start(2), own.start(2))
            python = Pin("python", SpecifierSet(), top, lambda _, it: f'python = "{_caret(it)}"\n')
    return PinList(
        pins,
        own[1] not in _MAIN_TABLES,
        keys=frozenset(map(canonicalize_name, names)),
        python=replace(python, pythons=Pythons.LOCKED_BY_POETRY) if python else None,
    )


def _last_key(found: re.Match[str]) -> str:
    return found[1].rpartition("dependencies.")[2].rpartition("packages.")[2].strip('"')


def _keyed_pin(document: Document, entry: re.Match[str]) -> Pin | None:
    value, span = entry["value"], (entry.start("key"), entry.end())
    head = entry["key"] + entry["equals"]
    if value.startswith("["):
        pin = _with_choices(entry["name"], head, value, span)
    else:
        pin = _pin_in(entry["name"], head + value, span)

    def add_next(name: str, wanted: str) -> Part:
        return after_line(document, span[1], f'{entry["indent"]}{name} = "{wanted or "*"}"')

    return pin and replace(pin, removal=without_line(document, span), add_next=add_next)


def _pin_with_own_table(document: Document, own: re.Match[str]) -> Pin | None:
    start = document.text.rindex(_last_key(own), *own.span(1))
    text = document.text[start : own.end()].rstrip()
    pin = _pin_in(_last_key(own), text, (start, start + len(text)))
    return pin and replace(pin, removal=document.replace(own.span(), ""))


def _pin_in(name: str, text: str, span: Span) -> Pin | None:
    """`text` starts with the key, and goes on with a version or with fields."""
    fields = _fields(text)
    written = fields.get("version") if re.search(r"[{\n]", text) else _value(text)
    if written is None or (versions := lenient_specifier(written)) is None:
        return None

    def spell(new: str, wanted: str, source: str = text) -> str:
        version = re.search(rf"\bversion[ \t]*=[ \t]*({_STRING})", source)
        version = version or re.search(f"=[ \t]*({_STRING})", source)
        start, end = version.span(1) if version else (0, 0)
        wanted = _caret(wanted) if name == "python" else wanted
        return source[: start + 1].replace(name, new, 1) + (wanted or "*") + source[end - 1 :]

    def unconditional(new: str, wanted: str, keeps_rest: bool) -> str:
        return spell(new, wanted, _without_conditions(text, keeps_rest))

    pin = Pin(name, versions, span, spell)
    if _CONDITIONS.isdisjoint(fields) or "version" not in fields:
        return pin
    return replace(pin, condition=Condition(_pythons(fields), "", span, unconditional))


def _with_choices(name: str, head: str, value: str, span: Span) -> Pin | None:
    """Poetry's list of versions by condition counts as the oldest that can apply."""
    choices = [_fields(inline) for inline in re.findall(_INLINE, value)]
    if not choices or not all("version" in choice for choice in choices):
        return None
    live = [choice for choice in choices if _pythons(choice)]
    allowed = [lenient_specifier(choice["version"]) for choice in live or choices[-1:]]
    clauses = [bound for versions in filter(None, allowed) for bound in upper_bounds(versions)]
    form = '{{ version = "{}", optional = true }}' if "optional" in value else '"{}"'

    def spell(new: str, wanted: str, _: bool = False) -> str:
        return head.replace(name, new, 1) + form.format(wanted or "*")

    pythons = frozenset().union(*map(_pythons, choices))
    condition = Condition(pythons, "", span, spell)
    return Pin(name, SpecifierSet(",".join(clauses)), span, spell, condition=condition)


def _with_extras(document: Document, pin: Pin, extras: Sequence[list[Pin]]) -> Pin:
    """Poetry's extras name optional packages by their keys. What joins one is optional too."""
    mentions = [item for items in extras for item in items if item.name == pin.name]
    if not mentions or "optional" not in document.text_of(pin.span):
        return pin

    def in_extras(name: str) -> Part:
        return [document.replace(item.span, name) if name else item.removal for item in mentions]

    def is_alike(item: Pin) -> bool:
        return item.name == pin.name or (is_tensorflow(item.name) and is_tensorflow(pin.name))

    def add_next(name: str, wanted: str) -> Part:
        line = f'{name} = {{ version = "{wanted or "*"}", optional = true }}'
        beside = (next(filter(is_alike, items), None) for items in extras)
        listed = [item.add_next(name, "") for item in beside if item and item.add_next]
        return [after_line(document, pin.span[1], line), *listed]

    return replace(pin, in_extras=in_extras, add_next=add_next if pin.add_next else None)


def _fields(text: str) -> dict[str, str]:
    return {key: string[1:-1] for key, string in _FIELD.findall(text)}


def _value(text: str) -> str:
    return text.partition("=")[2].strip()[1:-1]


def _pythons(fields: dict[str, str]) -> frozenset[str]:
    pythons = frozenset(table()["pythons"])
    if "markers" in fields:
        pythons &= pythons_of_marker(fields["markers"])
    if "python_version" in fields:
        pythons &= pythons_of_marker(f"python_version {fields['python_version']}")
    if (versions := lenient_specifier(fields.get("python", ""))) is not None:
        pythons = frozenset(minor for minor in pythons if allows_python(versions, minor))
    return pythons


def _without_conditions(text: str, keeps_rest: bool) -> str:
    for field in reversed(list(_FIELD.finditer(text))):
        start, end = field.span()
        rest = apart_from_python(field[2][1:-1]) if field[1] == "markers" else ""
        if keeps_rest and rest:
            text = text[: field.start(2) + 1] + rest + text[end - 1 :]
        elif field[1] in ({"markers", "python", "python_version"} if keeps_rest else _CONDITIONS):
            before, after = text[:start].rstrip(), text[end:]
            if before.endswith("{"):
                before, after = text[:start], after.lstrip(", \t")
            text = before.removesuffix(",") + after
    return text


def _caret(versions: str) -> str:
    return re.sub(r"^>=(3\.\d+),<4$", r"^\1", versions)
