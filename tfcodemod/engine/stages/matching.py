"""Tells which of the findings in a module's new text are ones that it had before."""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Mapping, Sequence

from tfcodemod.rule.document import Span
from tfcodemod.rule.finding import Finding


def matched(earlier: Mapping[Finding, Span], found: Sequence[Finding]) -> dict[Finding, Finding]:
    """From a new finding to the earlier one that it stands for. `earlier` has their new spans."""
    spans = {**earlier, **{finding: (finding.start, finding.end) for finding in found}}
    keys: list[Callable[[Finding], Hashable]] = [
        lambda f: (f.rule, spans[f], f.message, bool(f.doubts)),
        lambda f: (f.rule, spans[f], bool(f.fix)),
        lambda f: (f.rule, spans[f][0], f.message),
        lambda f: (f.rule, spans[f][1], f.message),
    ]
    pairs: dict[Finding, Finding] = {}
    for key in keys:
        _pair(earlier, found, key, pairs)
    _pair_overlapping(spans, earlier, found, pairs)
    # A finding about a whole module can move to any line.
    _pair(earlier, found, lambda f: (f.rule, f.message), pairs)
    return pairs


def _pair(
    earlier: Mapping[Finding, Span],
    found: Sequence[Finding],
    key: Callable[[Finding], Hashable],
    pairs: dict[Finding, Finding],
) -> None:
    taken = set(pairs.values())
    free: dict[Hashable, list[Finding]] = {}
    for finding in reversed(list(earlier)):
        if finding not in taken:
            free.setdefault(key(finding), []).append(finding)
    for finding in found:
        if finding not in pairs and (alike := free.get(key(finding))):
            pairs[finding] = alike.pop()


def _pair_overlapping(
    spans: Mapping[Finding, Span],
    earlier: Mapping[Finding, Span],
    found: Sequence[Finding],
    pairs: dict[Finding, Finding],
) -> None:
    free: dict[str, list[Finding]] = {}
    for finding in sorted(earlier.keys() - set(pairs.values()), key=lambda f: (spans[f], f.order)):
        free.setdefault(finding.rule, []).append(finding)
    for finding in found:
        if finding not in pairs and (others := free.get(finding.rule)):
            last = bisect_right(others, finding.end, key=lambda other: spans[other][0]) - 1
            if last >= 0 and spans[others[last]][1] >= finding.start:
                pairs[finding] = others.pop(last)
