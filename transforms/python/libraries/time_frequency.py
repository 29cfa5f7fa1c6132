import ast
import re
from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Module, rule

from .._age import imports, is_old

_ALIASES = {"H": "h", "T": "min", "S": "s", "L": "ms", "U": "us", "N": "ns"}
# A period keeps these names, and a date does not.
_ENDS = {"M": "ME", "m": "ME", "Q": "QE", "A": "YE", "Y": "YE", "BM": "BME"}
_FREQUENCY = re.compile(r"(\d*)([A-Za-z]{1,2})")


@rule(
    "time-frequency",
    calls={"pandas.Grouper", "pandas.date_range", "pandas.period_range", "pandas.timedelta_range"},
    methods={"asfreq", "resample"},
)
def rename_the_frequency(call: Call, module: Module) -> Iterator[Finding]:
    """pandas has renamed its frequencies: `"H"` is `"h"`, and `"M"` for a month's end is `"ME"`."""
    if not is_old(module) or not imports(module, "pandas"):
        return
    keyword = call.keyword("freq") or call.keyword("rule")
    node = keyword.value if keyword else None if call.name else call.argument(0)
    if isinstance(node, ast.Constant) and (found := _FREQUENCY.fullmatch(str(node.value))):
        has_periods = re.search("period_range|to_period|Period", module.text)
        if new := (_ALIASES if has_periods else _ALIASES | _ENDS).get(found[2]):
            text = module.text_of(node).replace(found[0], found[1] + new)
            yield module.safe(node, f"this frequency is now {text}", module.replace(node, text))
