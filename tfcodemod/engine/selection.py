"""Which fixes go together: those that are chosen, with all that they need."""

from collections.abc import Collection, Iterable

from tfcodemod.rule.finding import Finding, Grade


class Providers:
    """The fixes that others can need, by the keys that they provide."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self._by_key: dict[str, list[Finding]] = {}
        for finding in findings:
            for key in finding.fix.provides if finding.fix else ():
                self._by_key.setdefault(key, []).append(finding)

    def needed_by(self, finding: Finding) -> list[Finding]:
        keys = (*finding.fix.needs, *finding.fix.wants) if finding.fix else ()
        return [provider for key in keys for provider in self._by_key.get(key, ())]

    def with_needs(self, chosen: Iterable[Finding], *, on_demand_only: bool) -> list[Finding]:
        """`chosen`, and the safe fixes that they need, directly or not."""
        found = dict.fromkeys(chosen)
        pending = list(found)
        while pending:
            for provider in self.needed_by(pending.pop()):
                is_allowed = provider.on_demand or not on_demand_only
                if provider not in found and provider.grade is Grade.SAFE and is_allowed:
                    found[provider] = None
                    pending.append(provider)
        return sorted(found, key=lambda finding: finding.order)

    def applicable(self, chosen: Iterable[Finding], barred: Collection[Finding]) -> list[Finding]:
        """The fixes among `chosen` whose needs are all met, and those that come on demand."""
        kept = [finding for finding in chosen if finding.fix and not finding.on_demand]
        while True:
            every = self.with_needs(kept, on_demand_only=True)
            every = with_needs_met([finding for finding in every if finding not in barred])
            remaining = [finding for finding in every if not finding.on_demand]
            if len(remaining) == len(kept):
                return every
            kept = remaining


def with_needs_met(findings: list[Finding], met: Iterable[str] = ()) -> list[Finding]:
    """The fixes whose needs are `met` already, or provided by others among them."""
    while True:
        provided = {*met, *(key for f in findings if f.fix for key in f.fix.provides)}
        kept = [f for f in findings if f.fix and provided.issuperset(f.fix.needs)]
        if len(kept) == len(findings):
            return kept
        findings = kept
