"""A later run updates the copies that nobody edited, and reports the others."""

import pytest

from tests.golden_cases import files_in
from tests.libraries.projects import FLATTENS, POOLS, migrated, write
from tfcodemod.source import support_files
from tfcodemod.source.support_files import stamp_of, stamped, unstamped

LAYERS = "tf_legacy/plain_layers.py"
# As the first release wrote them, without a stamp.
FIRST_RELEASE = {
    "a.py": "from tf_legacy import keras_missing\n",
    "tf_legacy/__init__.py": '"""Stands in for libraries that TensorFlow has dropped. It belongs '
    'to this project: edit freely."""\n',
    "tf_legacy/keras_missing.py": '"""Names of old Keras that have no replacement: they can be '
    'imported, and fail when used."""\n\nfrom . import missing\n\n'
    "__getattr__ = missing.__getattr__\n",
}


def written_by(version, text, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(support_files, "VERSION", version)
        return stamped(text)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_older_copy_is_updated(line_end, tmp_path, monkeypatch):
    migrated(tmp_path, {"a.py": FLATTENS})
    current = files_in(tmp_path)
    old = written_by("0.0.9", "def flatten(x): ...\n", monkeypatch).replace("\n", line_end)
    assert migrated(tmp_path, {LAYERS: old}) == []
    assert files_in(tmp_path) == current


def test_newer_copy_stays(tmp_path, monkeypatch):
    migrated(tmp_path, {"a.py": FLATTENS})
    new = written_by("99.0", "def flatten(x): ...\n", monkeypatch)
    assert migrated(tmp_path, {LAYERS: new}) == []
    assert (tmp_path / LAYERS).read_text() == new


def test_edited_copy_is_reported_until_it_is_silenced_or_deleted(tmp_path):
    migrated(tmp_path, {"a.py": FLATTENS})
    current = files_in(tmp_path)
    edited = current[LAYERS].decode() + "mine = 1\n"
    [left] = migrated(tmp_path, {LAYERS: edited})
    assert (left.path, left.fix, (tmp_path / LAYERS).read_text()) == (LAYERS, None, edited)
    assert migrated(tmp_path, {LAYERS: edited + "# tfcodemod: skip-file\n"}) == []
    (tmp_path / LAYERS).unlink()
    assert migrated(tmp_path, {}) == []
    assert files_in(tmp_path) == current


def test_unstamped_copy_gets_its_stamp(tmp_path):
    assert migrated(tmp_path, FIRST_RELEASE) == []
    for name, data in files_in(tmp_path / "tf_legacy").items():
        assert unstamped(data.decode()) != data.decode()
        assert not stamp_of(name, data).is_edited


def test_edited_unstamped_copy_is_reported(tmp_path):
    path = "tf_legacy/keras_missing.py"
    [left] = migrated(tmp_path, FIRST_RELEASE | {path: "mine = 1\n"})
    assert (left.path, (tmp_path / path).read_text()) == (path, "mine = 1\n")


def test_fix_waits_where_an_edited_copy_lacks_what_it_needs(tmp_path):
    migrated(tmp_path, {"a.py": FLATTENS})
    write(tmp_path, {"tf_legacy/layer_utils.py": "mine = 1\n"})
    left = migrated(tmp_path, {"b.py": POOLS})
    assert any("this edited file lacks" in finding.message for finding in left)
    assert (tmp_path / "b.py").read_text() == POOLS
