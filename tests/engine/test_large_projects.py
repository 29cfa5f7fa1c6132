"""What keeps time and memory in proportion to a project's size."""

import gc
from dataclasses import astuple

from tests.projects import LEGACY
from tests.source.trees import make
from tfcodemod.analysis.values import inference
from tfcodemod.engine import reading
from tfcodemod.engine import run as engine
from tfcodemod.engine.settings import Settings
from tfcodemod.knowledge import libraries
from tfcodemod.syntax.tree import Tree

SETTINGS = Settings(cache=False, jobs=1)


def trees_alive():
    return sum(isinstance(each, Tree) for each in gc.get_objects())


def test_trees_are_freed_without_the_garbage_collector(project, monkeypatch):
    monkeypatch.setattr(reading, "_MOST_BYTES_KEPT", 0)
    text = "import numpy as np\nimport tensorflow as tf\n\ntf.zeros(int(np.ones(1) * 2) / 2)\n"
    make(project, {f"part{number}.py": f"{text}tf.Session()\n" for number in range(30)})
    gc.collect()
    before = trees_alive()
    gc.disable()
    try:
        with engine.Run(project, [project], SETTINGS) as run:
            assert len(run.findings) >= 30
            assert trees_alive() - before < 10  # Some rules remember the last module that they saw.
    finally:
        gc.enable()


def test_findings_are_the_same_whether_trees_are_kept_or_not(project, monkeypatch):
    make(project, LEGACY)
    with engine.Run(project, [project], SETTINGS) as kept:
        assert kept.findings
    monkeypatch.setattr(reading, "_MOST_BYTES_KEPT", 0)
    with engine.Run(project, [project], SETTINGS) as parsed_again:
        assert list(map(astuple, parsed_again.findings)) == list(map(astuple, kept.findings))


def test_a_search_reads_the_nearest_modules(project, monkeypatch):
    monkeypatch.setattr(inference, "_MOST_MODULES_SEARCHED", 4)
    make(project, {f"{name}.py": "save()\n" for name in "abcdefghij"})
    with engine.Run(project, [project], SETTINGS) as run:
        read = {
            home: "".join(
                site.path[0]
                for site in inference.Inference(run.project, libraries, f"{home}.py").calls_named(
                    "save"
                )
            )
            for home in "aej"
        }
    assert read == {"a": "abcd", "e": "defg", "j": "ghij"}
