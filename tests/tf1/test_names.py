"""Each public name and parameter of TensorFlow 1.15 works, is rewritten, or is reported."""

import json
import shutil
from pathlib import Path

import pytest
from tfcodemod.transforms.normalise._fates import Change, fate_of, is_elsewhere
from tfcodemod.transforms.normalise._tables import changes, renames, table

from scripts import survey_install
from tests.program_runner import run_program
from tfcodemod.names.dotted import SUPPORT_PACKAGE, V1, last_part

HERE = Path(__file__).parent
OLD = {
    f"tensorflow.{name}": parameters
    for name, parameters in json.loads((HERE / "signatures_1_15.json").read_bytes())[
        "parameters"
    ].items()
    if not is_elsewhere(f"tensorflow.{name}")
}
# A graph's tensors still have these, from their own class.
OF_INSTANCES = {
    f"tensorflow.Tensor.{name}" for name in "consumers device graph op value_index".split()
}
# Methods and constructors that only TensorFlow calls, or that nobody calls by keyword.
CALLED_BY_POSITION = {
    "RaggedTensor",
    "UnknownError",
    "assertProtoEquals",
    "assertShapeEqual",
    "build",
}
# Python's and Keras's own members, which their rules replace.
INHERITED = {"isAlive", "add_update"}


def on_v1(name):
    return V1 + name.removeprefix("tensorflow")


def targets():
    successors = {
        f"{module}.{item.rpartition('=')[2]}"
        for section in ("moved", "changed", "public")
        for modules in table("private")[section].values()
        for module, items in modules.items()
        for item in items.split()
    }
    return successors | {new for new in renames().values() if not new.startswith(SUPPORT_PACKAGE)}


def listed_for_v1():
    modules = table("public")["compat.v1"].items()
    return {on_v1(f"{module}.{name}") for module, names in modules for name in names.split()}


@pytest.fixture(scope="module")
def today(tmp_path_factory):
    """The parameters of each name of interest that the installed release has."""
    folder = tmp_path_factory.mktemp("names")
    shutil.copy(survey_install.__file__, folder)
    shutil.copy(HERE / "look_up.py", folder)
    wanted = {*map(on_v1, OLD), *targets(), *listed_for_v1()}
    (folder / "names.json").write_text(json.dumps(sorted(wanted)), "utf-8")
    outcome = run_program(folder, "look_up.py")
    assert outcome.status == 0, outcome.stderr
    return json.loads((folder / "existing.json").read_bytes())


def is_handled(name):
    if fate := fate_of(name, True):
        return fate.change is not Change.UNKNOWN
    members = table("changes")["renamed_members"] | table("changes")["data_options"]
    return last_part(name) in {*members, *INHERITED}


def test_no_old_name_is_unaccounted_for(today):
    lost = {name for name in OLD if on_v1(name) not in today} - OF_INSTANCES
    assert {name for name in lost if not is_handled(name)} == set()


def test_no_working_name_is_touched(today):
    assert {name for name in OLD if on_v1(name) in today and fate_of(name, True)} == set()


def test_the_tables_point_only_to_names_that_exist(today):
    assert (targets() | listed_for_v1()) - today.keys() == set()


def plain(parameters):
    return [parameter.partition("=")[0] for parameter in parameters]


def unhandled_parameters(name, old, new):
    """Those that a call can no longer pass as it did, by keyword or by position."""
    named = [parameter for parameter in old if not parameter.startswith("*")]
    if any(parameter.startswith("*") for parameter in new[:1]):
        return set()
    by_keyword = {*changes("keywords").get(name, ()), *changes("refused").get(name, ())}
    lost = set(named) - set(new) - by_keyword
    is_placed = any(name in changes(part) for part in ("positions", "name_positions", "orders"))
    is_placed |= name.startswith("tensorflow.raw_ops.")  # these take only keywords
    moved = {one for one, other in zip(named, new, strict=False) if one != other and one in new}
    return lost | (set() if is_placed else moved)


def test_no_old_parameter_is_unaccounted_for(today):
    found = {
        name: unhandled_parameters(name, plain(old), plain(today[on_v1(name)]))
        for name, old in OLD.items()
        if old and today.get(on_v1(name))
    }
    excused = CALLED_BY_POSITION | INHERITED
    assert {
        name: lost for name, lost in found.items() if lost and last_part(name) not in excused
    } == {}
