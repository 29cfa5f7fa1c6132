"""What a program logs and writes, what varies in it, and the workers that fail on the way."""

import json

import pytest

from tests.verify.conftest import migrated

WRITERS = {
    "scores.csv": "open('scores.csv', 'w').write('id,score\\n1,%r\\n' % VALUE)",
    "scores.json": "import json; json.dump({'score': VALUE}, open('scores.json', 'w'))",
    "x.npy": "import numpy; numpy.save('x.npy', numpy.full(99, VALUE))",
    "x.npz": "import numpy; numpy.savez('x.npz', a=[1], b=[VALUE])",
    "x.png": "from PIL import Image; Image.new('L', (9, 9), int(VALUE * 100)).save('x.png')",
    "x.h5": "import h5py; h5py.File('x.h5', 'w')['layer/kernel'] = [VALUE]",
}


def with_values(project, program, old, new):
    migrated(project, f"VALUE = {old}\n{program}\n", f"VALUE = {new}\n{program}\n")


@pytest.mark.parametrize("name", WRITERS)
def test_a_file_with_other_values_differs(project, name):
    with_values(project, WRITERS[name], 1.5, 1.6)

    answer = project.answer()

    assert (answer["verdict"], answer["difference"]["subject"]) == ("differ", f"The file {name}")


def test_files_agree_within_the_tolerance(project):
    with_values(project, "\n".join(WRITERS.values()), 1.5, 1.4999999)

    assert project.verify().stdout.startswith("Agree. Compared 6 files.\n")


def test_a_file_that_is_no_longer_written_differs(project):
    migrated(project, "open('model.bin', 'wb').write(b'\\0')\n", "pass\n")

    assert project.answer()["difference"]["new"] == "not written"


def test_what_is_written_and_not_compared_is_named(project, tmp_path):
    program = (
        "import pickle\nprint('done')\npickle.dump(VALUE, open('result.pkl', 'wb'))\n"
        f"open({str(tmp_path / 'far.txt')!r}, 'a').write(str(VALUE))"
    )
    with_values(project, program, 1, 2)

    verdict = project.verify().stdout.splitlines()[0]

    assert verdict.startswith("Agree. Compared only 1 printed line")
    assert "far.txt (added to, outside the project); result.pkl (its bytes differ" in verdict


@pytest.mark.parametrize(("beside", "verdict"), [("model.weights.h5", "agree"), ("a.h5", "differ")])
def test_only_the_description_of_a_saved_model_may_be_new(project, beside, verdict):
    old = f"import os, h5py\nprint(1)\nos.mkdir('net')\nh5py.File('net/{beside}', 'w')['w'] = [1]\n"
    migrated(project, old, old + "open('net/config.json', 'w').write('{}')\n")

    assert project.answer()["verdict"] == verdict


def test_the_diagram_of_a_model_is_named_and_not_compared(project):
    drawing = "class Dot:\n    def write(self, path, text):\n        open(path, 'w').write(text)\n"
    project.write("pydot.py", drawing)
    with_values(project, "import pydot\nprint(1)\npydot.Dot().write('net.svg', str(VALUE))", 1, 2)

    verdict = project.verify().stdout.splitlines()[0]

    assert verdict.startswith("Agree.")
    assert "net.svg (a diagram)" in verdict


@pytest.mark.parametrize("folder", ["tempfile.mkdtemp()", "sys.argv[1]"])
def test_a_file_outside_the_project_is_compared(project, tmp_path, folder):
    program = f"import sys, tempfile\nopen({folder} + '/far.txt', 'w').write(str(VALUE))"
    with_values(project, program, 1, 2)

    difference = project.answer(command=["python", "main.py", tmp_path])["difference"]

    assert (difference["old"], difference["new"]) == ("1", "2")


def test_a_folder_named_for_the_time_is_the_same_folder(project):
    program = "import os\nos.mkdir('run-%d' % VALUE)\nopen('run-%d/x' % VALUE, 'w').write('1')"
    with_values(project, program, 1551434459, 1798233242)

    assert project.verify().stdout.startswith("Agree. Compared 1 file.\n")


@pytest.mark.parametrize(("loss", "verdict"), [(1.2346, "agree"), (1.25, "differ")])
def test_the_numbers_in_a_files_name_are_compared_unless_they_vary(project, loss, verdict):
    program = "import time\nopen('%.4f at %d' % (VALUE, time.time() * 1e6 % 1e9), 'w').write('1')"
    with_values(project, program, 1.2345, loss)

    assert project.answer()["verdict"] == verdict


@pytest.mark.parametrize(
    "program",
    [
        "import logging; logging.basicConfig(level=20); logging.info('accuracy %s', VALUE)",
        "import logging; logging.basicConfig(filename='log'); logging.error('accuracy %s', VALUE)",
        "import sys; print('accuracy', VALUE, file=sys.stderr)",
    ],
)
def test_a_logged_number_is_compared(project, program):
    with_values(project, program, 3, 3.5)

    difference = project.answer()["difference"]

    assert (difference["kind"], difference["new"]) == ("logged", "accuracy 3.5")


def test_a_date_is_compared_unless_it_is_the_runs_own(project):
    program = (
        "import datetime as d\nprint(d.datetime.now(), d.date(2015, 3, 1) + d.timedelta(VALUE))"
    )
    with_values(project, program, 1, 2)

    assert project.answer()["difference"]["new"].endswith("2015-03-03")


class TestDurations:
    PROGRAM = (
        "import time\nstart = time.time()\ntime.sleep({})\n"
        "print('%.1f' % (time.time() - start))\nprint('time', {}, 'seconds')\n"
    )

    def test_one_is_left_out_though_two_old_runs_take_the_same_time(self, project):
        migrated(project, self.PROGRAM.format(0, 5), self.PROGRAM.format(0.3, 5))

        basis = project.answer()["basis"]

        assert basis["printed_lines"] == 1
        assert basis["not_compared"] == ["1 number from main.py:4 (not the same in two runs)"]

    def test_so_is_one_that_datetime_measures(self, project):
        program = (
            "import time\nfrom datetime import datetime\nstart = datetime.now()\n"
            "time.sleep(VALUE)\nassert isinstance(start, datetime)\n"
            "print('%.1f' % (datetime.now() - start).total_seconds(), datetime(2019, 3, 1).day)"
        )
        with_values(project, program, 0, 0.2)

        assert project.verify().stdout.startswith("Agree. Compared only 1 printed line")

    def test_a_number_that_only_reads_like_one_is_compared(self, project):
        migrated(project, self.PROGRAM.format(0, 5), self.PROGRAM.format(0.3, 6))

        assert project.verify().stdout.startswith("Differ at main.py:5.")

    def test_nothing_else_is_no_agreement(self, project):
        project.write("main.py", "import time\nprint(time.perf_counter_ns())\n")

        assert project.verify().exit_code == 3

    @pytest.mark.parametrize("version", [1, 2])
    def test_a_reference_leaves_it_out_too(self, project, tmp_path, version):
        reference = tmp_path / "reference.json"
        project.write("main.py", self.PROGRAM.format(0, 5))
        project.verify("--save-reference", reference)
        if version == 1:
            content = json.loads(reference.read_text())
            events = [event for event in content["record"] if event["kind"] != "varies"]
            del events[-1]["has_all_output"]
            reference.write_text(json.dumps(content | {"version": 1, "record": events}))
        project.write("main.py", self.PROGRAM.format(0.3, 5))

        assert project.answer("--reference", reference, old_python=None)["verdict"] == "agree"


WORKERS = {
    "thread": "import threading; w = threading.Thread(target=work); w.start(); w.join()",
    "pool": "from concurrent.futures import *; ThreadPoolExecutor().submit(work).exception()",
    "process": "import multiprocessing as m; m.get_context('fork').Process(target=work).start()",
    "task": "from multiprocessing.pool import *; ThreadPool(1).apply_async(work).wait()",
    "command": "import subprocess; subprocess.call(['test', str(VALUE), '=', '1'])",
}


@pytest.mark.parametrize("worker", WORKERS)
def test_a_worker_that_fails_on_one_side_differs(project, worker):
    with_values(project, f"def work(): 1 / VALUE\n{WORKERS[worker]}\nprint('done')", 1, 0)

    answer = project.answer()

    assert (answer["verdict"], answer["difference"]["kind"]) == ("differ", "failure")
    assert (answer["site"] or {}).get("line") == {"command": 3, "task": None}.get(worker, 2)


def test_a_thread_that_fails_on_both_sides_is_no_difference(project, python2):
    project.write(
        "main.py",
        f"import logging\ndef work(): 1 / 0\n{WORKERS['thread']}\n"
        "logging.warning('done')\nopen('out', 'w').write('1')\n",
    )

    verdict = project.verify(old_python=python2).stdout

    assert verdict.startswith("Agree. Compared 1 logged line, 1 file.\n")
