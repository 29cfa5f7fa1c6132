import ast
from collections.abc import Iterator

from tfcodemod.api import Finding, Kind, Module, Part, rule
from tfcodemod.syntax.python2.kinds import Old


@rule("reserved-names", nodes={ast.Module})
def rename_reserved_words(_: ast.Module, module: Module) -> Iterator[Finding]:
    """`async`, `await` and `nonlocal` are keywords now. As names they get an underscore.

    A name that the project does not define keeps its spelling, inside a string.
    """
    words = [old for old in module.tree.old_syntax if old.kind is Old.RESERVED_NAME]
    if not words:
        return
    attributes = {module.tree.end(node): node for node in module.nodes(ast.Attribute)}
    keywords = {module.tree.start(node): node for node in module.nodes(ast.keyword)}
    imports = [module.span(statement) for statement, _scope in module.flow.imports]
    for _kind, start, end, _changes in words:
        word = module.text[start:end]
        message = f"`{word}` is now a keyword"
        fix: Part = module.replace((start, end), f"{word}_")
        if any(first <= start < last for first, last in imports):
            advice = "Rename the module or member, or use `importlib.import_module`"
            yield module.manual((start, end), f"{message}. {advice}")
            continue
        if (attribute := attributes.get(end)) and _is_foreign(attribute, module):
            receiver = module.tree.outer_span(attribute.value)
            closing = module.replace((receiver[1], end), f', "{word}")')
            fix = [module.wrap(attribute, "getattr(", ""), closing]
        elif keyword := keywords.get(start):
            fix = _as_argument(keyword, module) or fix
        yield module.safe((start, end), message, fix)


def _is_foreign(node: ast.Attribute, module: Module) -> bool:
    """Whether it is read from something that the project's code does not name it on."""
    is_ours = module.kinds_of(node.value) & {Kind.MODULE, Kind.INSTANCE, Kind.CLASS}
    is_defined = node.attr in module.flow.flow["stores"] or module.inference.modules_that(
        "define", node.attr
    )
    return isinstance(node.ctx, ast.Load) and not is_ours and not is_defined


def _as_argument(keyword: ast.keyword, module: Module) -> Part:
    """The fix where a library takes the argument. Nothing where the project does."""
    call = module.parent(keyword)
    assert isinstance(call, ast.Call)
    if getattr(call.func, "attr", "") == "cuda":
        return module.rename_keyword(keyword, "non_blocking")  # PyTorch's new name for it
    if module.kind_of(call.func) is not Kind.NAME:
        return None
    name = (module.tree.start(keyword), module.tree.outer_span(keyword.value)[0])
    return [module.replace(name, f'**{{"{keyword.arg}": '), module.wrap(keyword, "", "}")]
