"""Every name of an old Keras leads somewhere on the installed release, or has a finding."""

import pytest
from tfcodemod.transforms.compat.copying._support_sources import support_modules, text_of
from tfcodemod.transforms.compat.keras._release import Release, changes
from tfcodemod.transforms.compat.keras._successors import Origin, advice_on, successor_of

from tests.program_runner import run_program
from tfcodemod.names.keras import Api, modules_of

STANDALONE = Origin(Release(True, True, (2, 2)), False)
TENSORFLOW_1 = Origin(Release(True, False, (1, 15)), False)
TENSORFLOW_2 = Origin(Release(False, False, (2, 6)), True)
CHECK = """\
import os
os.environ["TF_USE_LEGACY_KERAS"] = "1"
for target in {targets}:
    parent, _, last = target.rpartition(".")
    try:
        exec(f"from {{parent}} import {{last}}" if parent else f"import {{last}}")
    except ImportError:
        print(target)
"""


def names_of(api, root):
    modules = modules_of(api)
    names = [*modules, *(f"{module}.{name}" for module in modules for name in modules[module])]
    return [root + name.removeprefix("keras") for name in names]


def test_every_successor_can_be_imported(tmp_path):
    in_table = [f"keras.{name}" for name in changes("modules")]
    in_table += [f"keras.backend.{name}" for name in changes("members")]
    cases = [
        (STANDALONE, names_of(Api.STANDALONE, "keras") + in_table),
        (TENSORFLOW_1, names_of(Api.TENSORFLOW1, "tensorflow.keras")),
        (TENSORFLOW_2, names_of(Api.V2, "keras") + in_table),
    ]
    targets = {successor_of(name, origin).target for origin, names in cases for name in names}
    targets.discard("")
    assert len(targets) > 1500
    (tmp_path / "tf_legacy").mkdir()
    for module in support_modules():
        (tmp_path / "tf_legacy" / f"{module}.py").write_text(text_of(module), "utf-8")
    (tmp_path / "main.py").write_text(CHECK.format(targets=sorted(targets)))

    outcome = run_program(tmp_path)

    assert (outcome.status, outcome.stdout) == (0, ""), outcome.stderr[-2000:]


def test_lost_names_of_tensorflow_1_have_their_own_advice():
    names = names_of(Api.TENSORFLOW1, "tensorflow.keras")
    lost = {name.split(".")[-1] for name in names if not successor_of(name, TENSORFLOW_1).target}
    assert "HDF5Matrix" in lost
    assert [name for name in lost if advice_on(name) == advice_on("unheard_of")] == []


@pytest.mark.parametrize(
    ("origin", "old", "new"),
    [
        (STANDALONE, "keras.engine.topology.Layer", "tensorflow.compat.v1.keras.layers.Layer"),
        (STANDALONE, "keras.layers.merge.add", "tensorflow.compat.v1.keras.layers.add"),
        (STANDALONE, "keras.optimizers.adam", "tf_legacy.keras_optimizers.adam"),
        (STANDALONE, "keras.backend.logsumexp", "tf_keras.src.backend.logsumexp"),
        (STANDALONE, "keras.applications.vgg16.vgg16", "tf_keras.src.applications.vgg16"),
        (STANDALONE, "keras.layers.Highway", ""),
        (TENSORFLOW_1, "tensorflow.keras.layers.GRU", "tensorflow.compat.v1.keras.layers.GRU"),
        (TENSORFLOW_1, "tf_keras.layers.GRU", "tf_keras.layers.GRU"),
        (TENSORFLOW_2, "keras.optimizers.adam_v2.Adam", "tf_keras.optimizers.legacy.Adam"),
        (TENSORFLOW_2, "keras.optimizers.AdamW", "tf_keras.optimizers.AdamW"),
        (TENSORFLOW_2, "keras.layers.CuDNNGRU", "tensorflow.compat.v1.keras.layers.CuDNNGRU"),
    ],
)
def test_successor(origin, old, new):
    assert successor_of(old, origin).target == new
