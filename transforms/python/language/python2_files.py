import ast
from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Module, Part, rule

from .._age import builtin_name, has_fallback, is_python2, is_python3, may_be_python2
from .._spelling import spell_support
from .._uses import method_called_on, reads_of
from ._file_uses import Content, contents_of, is_pickler, may_be_pickled_text

_OPENERS = {"builtins.file", "builtins.open", "gzip.open", "os.fdopen"}
# With the position of the argument.
_TAKING_BYTES = {
    **dict.fromkeys(("io.BytesIO", "numpy.frombuffer", "numpy.fromstring", "zlib.decompress"), 0),
    "struct.unpack": 1,
}
_LOADERS = {f"{name}.{load}" for name in ("pickle", "cPickle") for load in ("load", "loads")}


@rule("python2-files", calls=_OPENERS)
def open_for_what_it_holds(call: Call, module: Module) -> Iterator[Finding]:
    """A file is opened for bytes or for text, as its uses need. Python 2 did not tell them apart.

    The same goes for `StringIO` and a command's output. `pickle.load` gets `encoding="latin1"`,
    with which it also reads the strings and arrays that Python 2 wrote; where such a string may be
    used as bytes, it is turned back. A file for bytes whose uses do not tell takes text as well.
    """
    is_builtin = call.name.startswith("builtins.")
    if call.name not in _OPENERS or (is_builtin and not builtin_name(call.node.func, module)):
        return
    given = call.argument(1, "mode")
    mode = "r" if given is None else getattr(given, "value", None)
    if not isinstance(mode, str) or call.has_hidden_arguments or has_fallback(call.node, module):
        return
    if given and "U" in mode:
        mode = mode.replace("U", "") or "r"
        yield module.safe(given, "the mode `U` is gone", _with_mode(call, mode, module))
    elif not is_python3(module) and not call.keyword("encoding"):
        yield from _check_mode(call, mode, module)


def _check_mode(call: Call, mode: str, module: Module) -> Iterator[Finding]:
    is_zipped = call.name == "gzip.open"
    is_binary = "b" in mode or (is_zipped and "t" not in mode)
    contents = contents_of(call.node, module) if may_be_python2(module) else set()
    is_unsure = Content.EITHER in contents
    contents.discard(Content.EITHER)
    is_written = mode.replace("b", "") in ("w", "a") and not (is_zipped or call.node.args[2:])
    is_mixed = Content.BYTES in contents and len(contents) > 1
    if (
        is_binary
        and is_written
        and is_python2(module)
        and (is_mixed or (is_unsure and not contents))
    ):
        yield _taking_text(call, module)
    elif contents == {Content.BYTES} and not is_binary:
        fix: Part = _with_mode(call, mode.replace("t", "") + "b", module)
        yield module.safe(call.node, "this file holds bytes", fix)
    elif contents and Content.BYTES not in contents and is_binary and is_python2(module):
        fix = [_with_mode(call, mode.replace("b", "") + "t" * is_zipped, module)]
        if Content.ROWS in contents:
            fix = [fix, module.add_argument(call.node, 'newline=""')]
        yield module.safe(call.node, "this file holds text", fix)
    elif is_mixed and is_python2(module):
        message = "this file is used for bytes and for text. Open it for bytes, and encode the text"
        yield module.manual(call.node, message, lingers=True)
    buffering = None if is_zipped else call.argument(2, "buffering")
    stays_text = contents != {Content.BYTES} and not is_binary
    if buffering and stays_text and module.text_of(buffering) == "0":
        message = "text is now buffered for a line at least"
        yield module.safe(buffering, message, module.replace(buffering, "1"))


def _taking_text(call: Call, module: Module) -> Finding:
    text, fix = spell_support(module, "python2.TakingText", call.node)
    unpickles = any(is_pickler(it.name) and ".load" in it.name for it in module.references)
    wrap = module.wrap(call.node, f"{text}(", ', "latin1")' if unpickles else ")")
    return module.safe(call.node, "this file for bytes may be given text", wrap, fix)


def _with_mode(call: Call, mode: str, module: Module) -> Part:
    if given := call.argument(1, "mode"):
        quote = module.text_of(given)[-1]
        return module.replace(given, quote + mode + quote)
    return module.add_argument(call.node, f'mode="{mode}"' if call.node.keywords else f'"{mode}"')


@open_for_what_it_holds.also(calls=_LOADERS | {f"six.moves.{name}" for name in _LOADERS})
def read_old_pickles(call: Call, module: Module) -> Iterator[Finding]:
    is_old = is_python2(module) or (may_be_python2(module) and call.name.startswith("cPickle."))
    if is_old and is_pickler(call.name) and not (call.node.keywords or call.has_hidden_arguments):
        if not has_fallback(call.node, module):
            fix = module.add_argument(call.node, 'encoding="latin1"')
            yield module.safe(call.node, "a pickle of Python 2 can hold bytes as strings", fix)


@open_for_what_it_holds.also(calls=_TAKING_BYTES)
def give_bytes(call: Call, module: Module) -> Iterator[Finding]:
    if call.name in _TAKING_BYTES and is_python2(module) and not call.argument(3, "sep"):
        data = call.argument(_TAKING_BYTES[call.name])
        if data and may_be_pickled_text(data, module):
            text, fix = spell_support(module, "python2.as_bytes", call.node)
            message = "bytes from a pickle of Python 2 come back as text"
            yield module.safe(data, message, module.wrap(data, f"{text}(", ")"), fix)


@open_for_what_it_holds.also(calls={"StringIO.StringIO", "cStringIO.StringIO"})
def buffer_bytes(call: Call, module: Module) -> Iterator[Finding]:
    if Content.BYTES in contents_of(call.node, module) and not has_fallback(call.node, module):
        if isinstance(call.node.func, ast.Attribute):  # Its module becomes `io`.
            fix: Part = module.rename_attribute(call.node.func, "BytesIO")
        else:
            fix = module.rename(call.node.func, "io.BytesIO")
        yield module.safe(call.node, "this buffer holds bytes", fix)


@open_for_what_it_holds.also(calls={"subprocess.check_output"})
def read_output_as_text(call: Call, module: Module) -> Iterator[Finding]:
    settings = {keyword.arg for keyword in call.node.keywords}
    if is_python2(module) and not settings & {None, "encoding", "text", "universal_newlines"}:
        methods = (method_called_on(read, module) for read in reads_of(call.node, module))
        if any(method and method.method != "decode" for method in methods):
            fix = module.add_argument(call.node, "text=True")
            yield module.safe(call.node, "a command's output was a string in Python 2", fix)
