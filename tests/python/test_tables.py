"""What the tables offer in place of a removed name or argument exists in the installed releases."""

import inspect
import pkgutil
import re

import pytest
from tfcodemod.transforms.python.libraries._changes import CHANGES
from tfcodemod.transforms.python.libraries._removals import _names, removal_of

LIBRARIES = ["PIL", "h5py", "matplotlib", "networkx", "numpy", "pandas", "scipy", "sklearn", "yaml"]
# These need a display library, or a package of their own.
OPTIONAL = ("tkinter", "six")
# These pass their keywords to others, so test_idioms.py runs them.
HANDS_ON = re.compile(r"matplotlib\.pyplot\.(axes|legend|semilog.|subplot|.scale)$")


def resolves(name):
    try:
        pkgutil.resolve_name(name.replace("tf_legacy", "tfcodemod.transforms.support.python"))
    except (ImportError, AttributeError):
        return False
    return True


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("table", ["python", *LIBRARIES])
def test_each_replacement_exists_and_is_not_replaced_in_turn(table):
    replacements = {new for new in _names(table).values() if new and not new.startswith(OPTIONAL)}
    assert sorted(new for new in replacements if not resolves(new) or removal_of(new)) == []


@pytest.mark.parametrize(
    "name", [name for name in CHANGES["arguments"] if "/" not in name and not HANDS_ON.match(name)]
)
def test_each_new_keyword_is_taken(name):
    parameters = inspect.signature(pkgutil.resolve_name(name)).parameters
    entry = CHANGES["arguments"][name]
    keywords = set()
    for part in (entry, entry.get("old", {})):
        keywords |= {*part.get("rename", {}).values(), *part.get("default", {})}
        keywords |= {new.partition("=")[0] for new in part.get("swap", {}).values()}
        keywords |= set(part.get("named", "").split())
    assert keywords - {"", "-"} <= parameters.keys()
