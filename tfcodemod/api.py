"""What your own rules are written against. `docs/writing-a-rule.md` names the public members."""

from tfcodemod.analysis.facts import Era
from tfcodemod.analysis.values import Kind
from tfcodemod.rule.finding import Finding
from tfcodemod.rule.module import Module
from tfcodemod.rule.rule import rule
from tfcodemod.rule.views import Call, Reference

__all__ = ["Call", "Era", "Finding", "Kind", "Module", "Reference", "rule"]
