"""Where setup.py and setup.cfg list a project's packages."""

import ast
import configparser
import posixpath
import re
from typing import NamedTuple

from tfcodemod.api import Document, Fix, Module, Project, Span
from tfcodemod.names.dotted import last_part

_SETUP = {"setuptools.setup", "distutils.core.setup", "numpy.distutils.core.setup"}
_FINDERS = {"find_packages", "find_namespace_packages"}


class Listing(NamedTuple):
    """The fix is empty where the support package is found anyway, None where we cannot add it."""

    path: str
    span: Span
    source_root: str  # relative to the file
    fix: Fix | None


def setup_py_listing(path: str, project: Project) -> Listing | None:
    if path not in project.facts.outlines:
        return None
    module = project.module(path)
    for call in map(module.call, module.flow.calls):
        packages, modules = call.keyword("packages"), call.keyword("py_modules")
        if call.name not in _SETUP or not (listed := packages or modules):
            continue
        root, is_common = _source_root(call.argument(None, "package_dir"), module)
        if packages:
            fix = _with_support(packages.value, module)
        else:
            fix = module.wrap(listed, f'packages=["{module.support_name}"], ', "")
        return Listing(path, module.span(listed), root, fix if is_common else None)
    return None


def unlisted_packages(path: str, project: Project) -> Listing | None:
    """A build that finds its one package by itself, or is told in a way that we cannot follow."""
    if path not in project.facts.outlines:
        span = _option(project.document(path), "metadata", "name")
        return Listing(path, span, "", None) if span else None
    module = project.module(path)
    for call in map(module.call, module.flow.calls):
        if call.name == "setuptools.setup" and not call.keyword("ext_modules"):
            return Listing(path, module.span(call.node.func), "", None)
    return None


def _source_root(package_dir: ast.expr | None, module: Module) -> tuple[str, bool]:
    """The folder that the packages lie in, and whether a further one is looked for there."""
    pairs = (
        zip(package_dir.keys, package_dir.values, strict=True)
        if isinstance(package_dir, ast.Dict)
        else ()
    )
    folders = {
        key and module.literal_of(key): str(module.literal_of(value)) for key, value in pairs
    }
    if "" in folders:
        return folders[""], True
    root = posixpath.dirname(next(iter(folders.values()), "").rstrip("/")).removeprefix(".")
    return root.lstrip("/"), not root


def _with_support(packages: ast.expr, module: Module) -> Fix:
    quoted = f'"{module.support_name}"'
    if isinstance(packages, ast.List | ast.Tuple) and packages.elts:
        end = module.tree.outer_span(packages.elts[-1])[1]
        return Fix.of(module.insert(end, f", {quoted}"))
    sites = [module.inference.site_of(value) for value in module.values_of(packages)]
    if isinstance(packages, ast.Call) and last_part(module.name_of(packages.func)) in _FINDERS:
        include = module.call(packages).argument(2, "include")
        return _with_support(include, module) if include else Fix()
    if all(
        site and last_part(site.name) in _FINDERS and not site.argument(2, "include")
        for site in sites
    ):
        return Fix()
    if isinstance(packages, ast.ListComp | ast.List):
        return module.append_to(packages, f" + [{quoted}]")
    if isinstance(packages, ast.Name | ast.Attribute | ast.Call):
        return module.wrap(packages, "[*", f", {quoted}]")
    return module.wrap(packages, "[*(", f"), {quoted}]")


def setup_cfg_listing(path: str, project: Project) -> Listing | None:
    document, support = project.document(path), project.facts.layout.support_name(path)
    config = configparser.ConfigParser(interpolation=None)
    try:
        config.read_string(document.text)
    except configparser.Error:
        return None
    folders = config.get("options", "package_dir", fallback="")
    root = "".join(re.findall(r"^\s*=\s*(\S+)", folders, re.MULTILINE))
    if span := _option(document, "options", "packages"):
        if config["options"]["packages"].strip() in ("find:", "find_namespace:"):
            include = _option(document, "options.packages.find", "include")
            return Listing(
                path, span, root, _appended(document, include, support) if include else Fix()
            )
        return Listing(path, span, root, _appended(document, span, support))
    if span := _option(document, "options", "py_modules"):
        edit = document.insert(span[1], f"\npackages = {support}")
        return Listing(path, span, root, Fix.of(edit))
    return None


def _option(document: Document, section: str, name: str) -> Span | None:
    """An option with all the lines of its value."""
    pattern = rf"^\[{re.escape(section)}\].*\n(?:(?!\[).*\n)*?({name}[ \t]*[=:].*(?:\n[ \t]+\S.*)*)"
    found = re.search(pattern, document.text, re.MULTILINE)
    return found.span(1) if found else None


def _appended(document: Document, option: Span, item: str) -> Fix:
    indents = re.findall(r"\n[ \t]+", document.text_of(option))
    return Fix.of(document.insert(option[1], (indents[-1] if indents else ", ") + item))
