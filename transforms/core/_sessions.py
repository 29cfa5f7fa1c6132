"""Whether a tensor has a value at some place, and which session could give it one."""

import ast
from collections.abc import Iterator

from tfcodemod.analysis.flow.scopes import FunctionNode, parameters_of, statements_in
from tfcodemod.analysis.flow.terms import Ref, Term
from tfcodemod.api import Kind, Module
from tfcodemod.names.dotted import last_part

_MOST_TERMS = 2_000


def _entered(module: Module, node: ast.AST) -> Iterator[ast.withitem]:
    for above in module.ancestors(node):
        if isinstance(above, ast.With):
            yield from reversed(above.items)


def is_in_a_graph_block(module: Module, node: ast.AST) -> bool:
    """Whether `with Session()` or `with graph.as_default()` is around `node`."""
    for item in _entered(module, node):
        match item.context_expr:
            case ast.Call(ast.Attribute(owner, "as_default")):
                if any(last_part(value.name) == "Graph" for value in module.values_of(owner)):
                    return True
    return has_default_session(module, node)


def has_default_session(module: Module, node: ast.AST) -> bool:
    return any(module.kind_of(item.context_expr) is Kind.SESSION for item in _entered(module, node))


def session_at(module: Module, node: ast.AST) -> str:
    """The code for a session that is open at `node`, or nothing."""
    for item in _entered(module, node):
        if item.optional_vars and module.kind_of(item.context_expr) is Kind.SESSION:
            return module.text_of(item.optional_vars)
    sessions = {
        getattr(found, "arg", None) or module.text_of(found)
        for found in _bound_before(module, node)
        if module.kind_of(found) is Kind.SESSION
    }
    closed = {
        module.text_of(method.value)
        for method in module.attributes_named("close")
        if module.scope_of(method) is module.scope_of(node)
        and module.tree.start(method) < module.tree.start(node)
    }
    return sessions.pop() if len(sessions) == 1 and not sessions & closed else ""


def _bound_before(module: Module, node: ast.AST) -> Iterator[ast.AST]:
    for above in module.ancestors(node):
        if isinstance(above, FunctionNode):
            yield from parameters_of(above.args)
        if isinstance(above, ast.ClassDef):
            for statement in statements_in(above.body, nested=True):
                if isinstance(statement, ast.Assign):
                    yield from (t for t in statement.targets if _is_on_self(t))
        elif isinstance(above, ast.stmt):
            for statement in module.block_of(above):
                if isinstance(statement, ast.Assign) and statement.lineno < above.lineno:
                    yield from statement.targets


def _is_on_self(target: ast.expr) -> bool:
    return isinstance(target, ast.Attribute) and getattr(target.value, "id", "") == "self"


def needs_feeding(module: Module, tensor: ast.expr) -> bool:
    """Whether a placeholder is among what `tensor` is computed from."""
    inference = module.inference
    refs = [Ref(module.path, module.flow.term_of[tensor])]
    seen = set(refs)
    for ref in refs:
        values = inference.values(ref)
        if any(last_part(value.name) in ("placeholder", "sparse_placeholder") for value in values):
            return True
        found = [site.ref for site in map(inference.site_of, values) if site]
        found += [Ref(ref.path, term) for term in _operands(inference.term(ref))]
        for other in found if len(refs) < _MOST_TERMS else ():
            if other not in seen:
                seen.add(other)
                refs.append(other)
    return False


def _operands(term: Term) -> list[int]:
    match term:
        case ["call", _, arguments, keywords, _]:
            return [*arguments, *keywords.values()]
        case ["operation", _, left, right]:
            return [left, right]
        case ["union", members] | ["sequence", _, members]:
            return list(members)
        case ["item" | "slice" | "unpacked", base, *_]:
            return [base]
    return []
