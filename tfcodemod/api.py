"""What rules are written against, yours and ours. `docs/writing-a-rule.md` names the members."""

from tfcodemod.analysis.project.facts import Era
from tfcodemod.analysis.values.kinds import Kind
from tfcodemod.rule.document import Document, Span
from tfcodemod.rule.edits.imports import Spelling
from tfcodemod.rule.edits.redirecting import ImportItem
from tfcodemod.rule.finding import Finding, Grade
from tfcodemod.rule.fix import Fix, NewFile, Part
from tfcodemod.rule.module import Module
from tfcodemod.rule.project import Project
from tfcodemod.rule.rule import Rule, rule
from tfcodemod.rule.support import SUPPORT_KEY, needs_support, use_support
from tfcodemod.rule.views import Call, Reference
from tfcodemod.source.edit import Edit

__all__ = [
    "SUPPORT_KEY",
    "Call",
    "Document",
    "Edit",
    "Era",
    "Finding",
    "Fix",
    "Grade",
    "ImportItem",
    "Kind",
    "Module",
    "NewFile",
    "Part",
    "Project",
    "Reference",
    "Rule",
    "Span",
    "Spelling",
    "needs_support",
    "rule",
    "use_support",
]
