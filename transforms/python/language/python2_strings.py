import ast
import codecs
from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Kind, Module, Part, rule

from .._age import has_fallback, is_old, is_python2, is_python3
from .._spelling import after_receiver, as_support_call
from .._uses import is_defined_in_project, method_called_on, reads_of, taker_of

_OTHER_CODECS = {
    "base64": "Use the `base64` module, on bytes",
    "hex": "Use `bytes.hex` and `bytes.fromhex`",
    "string_escape": "Use the codec `unicode_escape`",
    "zlib": "Use the `zlib` module, on bytes",
}
_HASHES = {f"hashlib.{name}" for name in ("md5", "sha1", "sha224", "sha256", "sha384", "sha512")}


@rule("python2-strings", methods={"decode", "encode"})
def keep_text_as_text(call: Call, module: Module) -> Iterator[Finding]:
    """Python 2's `str` was both text and bytes. Where it is text now, it is not decoded or encoded.

    `s.decode("utf-8")` becomes a call that takes either. `s.encode("utf-8")` goes where the result
    is printed or joined with text, and text is encoded where it is hashed.
    """
    given = call.argument(0, "encoding")
    is_codec_gone = getattr(given, "value", "") in _OTHER_CODECS
    if not (is_python2(module) or is_codec_gone or _decodes_text(call, module)):
        return
    codec = module.literal_of(given) if given else "ascii"
    if not isinstance(codec, str) or has_fallback(call.node, module):
        return
    kinds = module.kinds_of(call.receiver)
    is_other = kinds & {Kind.NAME, Kind.MODULE, Kind.INSTANCE, Kind.CLASS, Kind.BYTES}
    if is_other and not _is_from_command_line(call.receiver, module):
        return
    if advice := _OTHER_CODECS.get(codec.replace("-", "_")):
        yield module.manual(call.node, f"strings have no codec `{codec}` any more. {advice}")
    elif _is_codec(codec):
        if given or kinds == {Kind.STRING} or not is_defined_in_project(call.method, module):
            yield from _check_conversion(call, codec, module)


def _decodes_text(call: Call, module: Module) -> bool:
    """Only Python 2 could, even where nothing else in the module shows its age."""
    is_possible = call.method == "decode" and is_old(module) and not is_python3(module)
    return is_possible and (
        module.kind_of(call.receiver) is Kind.STRING or _is_from_command_line(call.receiver, module)
    )


def _is_from_command_line(node: ast.expr, module: Module) -> bool:
    match node:
        case ast.Attribute(options):
            makers = (module.call(it) for it in module.uses_of(options) if isinstance(it, ast.Call))
            is_parsed = any(call.method == "parse_args" for call in makers)
            return is_parsed or module.name_of(options).endswith(".FLAGS")
        case ast.Subscript(words):
            return module.name_of(words) == "sys.argv"
    return False


def _check_conversion(call: Call, codec: str, module: Module) -> Iterator[Finding]:
    if call.method == "decode" and not _is_encoded(call.receiver, module):
        fix: Part = as_support_call(call, "python2.decode", module)
        yield module.safe(call.node, "a `str` has no `decode` any more", fix)
    elif call.method == "encode" and any(_reads_as_text(call.node, module)):
        fix = _left_as_text(call, codec, module)
        yield module.safe(call.node, "what `encode` gives no longer mixes with text", fix)


def _left_as_text(call: Call, codec: str, module: Module) -> Part:
    if call.argument(1, "errors"):  # It drops or replaces characters, which has to stay.
        return module.append_to(call.node, f'.decode("{codec}")')
    return module.replace(after_receiver(call, module), "")


@keep_text_as_text.also(calls=_HASHES)
def hash_bytes(call: Call, module: Module) -> Iterator[Finding]:
    if is_python3(module):
        return
    updates = (method_called_on(read, module) for read in reads_of(call.node, module))
    for taker in (call, *(update for update in updates if update and update.method == "update")):
        if (data := taker.argument(0)) and module.kind_of(data) is Kind.STRING:
            yield module.safe(data, "only bytes can be hashed", module.append_to(data, ".encode()"))


def _is_encoded(node: ast.expr, module: Module) -> bool:
    return isinstance(node, ast.Call) and module.call(node).method == "encode"


def _is_codec(name: str) -> bool:
    try:
        codecs.lookup(name)
    except (LookupError, ValueError):
        return False
    return True


def _reads_as_text(encoded: ast.expr, module: Module) -> Iterator[bool]:
    for read in reads_of(encoded, module):
        user, taker = module.parent(read), taker_of(read, module)
        if isinstance(user, ast.Tuple):
            user = module.parent(user)
        if isinstance(user, ast.BinOp):
            yield Kind.STRING in (module.kind_of(user.left), module.kind_of(user.right))
        elif method := method_called_on(read, module):
            arguments = method.node.args if method.method != "decode" else []
            yield any(module.kind_of(argument) is Kind.STRING for argument in arguments)
        elif taker and taker.method == "write":
            yield any("b" not in mode for mode in _modes(taker.receiver, module))
        elif taker:
            yield taker.name == "builtins.print" or taker.method == "format"


def _modes(file: ast.expr, module: Module) -> Iterator[str]:
    """The modes that a file may have been opened with."""
    if module.name_of(file) in ("sys.stdout", "sys.stderr"):
        yield "w"
    for value in module.values_of(file):
        if value.name == "builtins.open" and (site := module.inference.site_of(value)):
            yield from (mode.name for mode in site.argument(1, "mode") if mode.kind is Kind.STRING)
