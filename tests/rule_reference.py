"""Writes docs/rules.md from the rules' docstrings and their `example` cases."""

import difflib
from itertools import groupby

from tests.golden_cases import GOLDEN, files_in
from tfcodemod.engine.catalogue import built_in_rules, conversion_rules, conversions
from tfcodemod.rule.target import CONVERSION

PAGE = GOLDEN.parent / "docs" / "rules.md"
INTRODUCTION = """\
# Rules

`--select` and `--ignore` take a rule's name or its group's. `tfcodemod rules NAME` prints the same
text. `pytest tests/test_golden.py --update-golden` writes this page from the rules' docstrings and
the cases `golden/RULE/example`.
"""


def reference():
    sections = [INTRODUCTION]
    for group, rules in groupby(every_rule(), lambda rule: rule.group):
        rules = sorted(rules, key=lambda rule: rule.name)
        sections += [f"## {group}\n", ", ".join(f"[{r.name}](#{r.name})" for r in rules) + "\n"]
        sections += [
            f"### {rule.name}\n\n{rule.doc}\n\n{example(rule)}".rstrip() + "\n" for rule in rules
        ]
    return "\n".join(sections)


def every_rule():
    return [*built_in_rules(), *conversion_rules(conversions().values())]


def needs_an_example(rule):
    """The steps of a conversion make no sense alone. golden/targets shows them together."""
    return rule.group not in (CONVERSION, *conversions())


def example(rule):
    if not needs_an_example(rule):
        return ""
    name = rule.name
    case = GOLDEN / name / "example"
    before, after = files_in(case / "before"), files_in(case / "after")
    changed = [path for path in before if before[path] != after[path]]
    parts = [f"```diff\n{difference(before[path], after[path])}```\n" for path in changed]
    left = [
        line
        for line in (case / "findings.txt").read_text("utf-8").splitlines(keepends=True)
        if f" safe [{name}]" not in line and f"[{name}]" in line
    ]
    if left and not changed:
        parts.append(f"```\n{before[left[0].partition(':')[0]].decode()}```\n")
    return "\n".join([*parts, *([f"```\n{''.join(left)}```\n"] if left else [])])


def difference(before, after):
    lines = difflib.unified_diff(before.decode().splitlines(), after.decode().splitlines(), n=1)
    return "".join(
        " ...\n" if line[:2] == "@@" else f"{line}".rstrip() + "\n" for line in [*lines][3:]
    )
