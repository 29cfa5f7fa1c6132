"""The command, on programs that need no TensorFlow."""

import fcntl
import json
import os
import time

import pytest

from tests.source.trees import git
from tests.verify.conftest import migrated
from tfcodemod.source.undo.record import record_files


def test_the_old_code_comes_from_the_journal(project):
    migrated(project, "print('same')\nprint(7 // 2)\n", "print('same')\n\nprint(7 / 2)\n")

    result = project.verify()

    assert result.exit_code == 1
    assert result.stdout.startswith("Differ at main.py:3.")
    assert "main.py:2  print(7 // 2)" in result.stdout


def test_the_old_code_comes_from_git_with_untracked_data(project):
    project.write("main.py", "import gone\nprint(gone.N, open('data').read())\n")
    project.write("gone.py", "N = 1\n")
    git(project.root, "init", "-q")
    git(project.root, "add", ".")
    git(project.root, "commit", "-qm", "Old")
    git(project.root, "rm", "-q", "gone.py")
    project.write("main.py", "print(2, open('data').read())\n")
    project.write("data", "rows")

    difference = project.answer("--against", "HEAD")["difference"]

    assert (difference["old"], difference["new"]) == ("1 rows", "2 rows")


class TestAnEditAfterTheMigration:
    def migrate_and_edit(self, project):
        migrated(project, "import helper\n", "import helper  # Migrated.\n")
        project.write("helper.py", "print(3 // 2)\n")
        os.utime("helper.py", (time.time() + 5,) * 2)

    def test_git_has_the_old_text(self, project):
        project.write("helper.py", "print(3 / 2)\n")
        git(project.root, "init", "-q")
        git(project.root, "add", ".")
        git(project.root, "commit", "-qm", "Old")
        self.migrate_and_edit(project)

        assert project.verify().stdout.startswith("Differ at helper.py:1.")

    def test_so_it_has_when_all_was_committed_within_a_second(self, project, monkeypatch):
        project.write("helper.py", "print(3 / 2)\n")
        project.write("main.py", "import helper\n")
        now = int(time.time())
        monkeypatch.setenv("GIT_COMMITTER_DATE", f"{now} +0000")
        git(project.root, "init", "-q")
        git(project.root, "add", ".")
        git(project.root, "commit", "-qm", "Old")
        self.migrate_and_edit(project)
        os.utime(record_files(project.root)[0], (now, now))
        git(project.root, "commit", "-qam", "New")

        assert project.verify().stdout.startswith("Differ at helper.py:1.")

    def test_without_git_the_file_is_named(self, project):
        project.write("helper.py", "print(3 / 2)\n")
        self.migrate_and_edit(project)

        assert "Not compared: helper.py (changed after the migration" in project.verify().stdout


def test_python_2_code_is_compared_with_a_migrated_copy(project, python2):
    project.write(
        "main.py",
        "import random\n"
        "deck = range(30)\n"
        "random.shuffle(deck)\n"
        "print deck, random.sample(deck, 3), random.randint(1, 9), 7 / 2, [u'a', 2 ** 70]\n",
    )
    before = project.files()

    answer = project.answer(old_python=python2)

    assert (answer["verdict"], answer["old"]["python"][:3]) == ("agree", "2.7")
    assert project.files() == before


def test_the_program_cannot_write_to_the_project(project, tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside" / "weights").write_text("kept")
    (project.root / "linked").symlink_to(tmp_path / "outside")
    project.write("save/weights", "kept")
    project.write(
        "main.py",
        "import sys\n"
        "for path in ['save/weights', 'linked/weights', sys.argv[1].split('=')[1]]:\n"
        "    print(open(path, 'a+').write('lost'))\n",
    )
    before = project.files()

    result = project.verify(command=["python", "main.py", f"--to={project.root}/save/weights"])

    assert result.exit_code == 0
    assert project.files() == before
    assert (tmp_path / "outside" / "weights").read_text() == "kept"


def test_shared_data_is_linked(project):
    project.write("data/rows", "")
    project.write("main.py", "import os\nassert os.path.islink('data')\nprint('linked')\n")

    assert project.verify("--share", "data").exit_code == 0
    assert project.verify().exit_code == 3


def test_a_shell_script_in_a_subfolder_gets_the_sides_python(project, monkeypatch):
    migrated(project, "print(1)\n", "print(2)\n")
    project.write("scripts/run.sh", "python ../main.py\n")
    monkeypatch.chdir("scripts")

    assert project.answer(command=["sh", "run.sh"])["site"]["path"] == "main.py"


def test_unseeded_draws_agree(project):
    project.write(
        "main.py",
        "import random, numpy\n"
        "random.seed()\n"
        "print(random.random(), numpy.random.rand(), numpy.random.default_rng().random())\n",
    )

    assert project.verify().exit_code == 0


def test_an_array_is_followed_to_the_line_that_made_it(project):
    old = "import numpy\nx = numpy.arange(4.0)\ny = x // 2\nz = y + 1\nprint(z.sum())\n"
    migrated(project, old, old.replace("//", "/"))

    answer = project.answer()

    assert (answer["difference"]["site"]["line"], answer["site"]["line"]) == (5, 3)


@pytest.mark.parametrize(
    ("program", "why"),
    [
        ("x = 1", "before it computed or printed anything"),
        ("import os; print(os.urandom(8).hex())", "Two runs of the old code differ"),
        ("print(1); 1 / 0", "The old code crashes: ZeroDivisionError"),
        ("import no_such_package", "--with PACKAGE"),
        ("import sys; print(1); sys.exit('no data')", "exit status 1.\nno data"),
    ],
)
def test_what_cannot_be_compared_says_why(project, program, why):
    project.write("main.py", program)

    result = project.verify()

    assert result.exit_code == 3
    assert result.stdout.startswith("Not comparable.")
    assert why in result.stdout


def test_a_command_that_keeps_the_probe_out_is_not_comparable(project):
    project.write("main.py", "print(1)")

    assert project.verify(command=["python", "-I", "main.py"]).exit_code == 3


def test_a_crash_shows_the_users_own_frames(project):
    migrated(project, "print(1)\n", "import json\n\ndef load():\n    json.loads('{')\n\nload()\n")

    answer = project.answer()

    assert answer["verdict"] == "differ"
    assert [(frame["path"], frame["line"]) for frame in answer["frames"]] == [
        ("main.py", 6),
        ("main.py", 4),
    ]
    assert answer["difference"]["new"].startswith("JSONDecodeError")


def test_another_exit_status_differs(project):
    migrated(project, "print(1)\n", "print(1)\nraise SystemExit(4)\n")

    assert project.answer()["difference"]["kind"] == "status"


def test_the_tolerance_can_be_set(project):
    migrated(project, "print(1.0000)\n", "print(1.0100)\n")

    options = [[], ["--rtol", "0.02"], ["--atol", "0.02"]]
    assert [project.verify(*each).exit_code for each in options] == [1, 0, 0]


def test_an_agreement_tells_of_a_close_call(project):
    migrated(project, "print(1.00001)\n", "print(1.00051)\n")

    result = project.verify()

    assert result.exit_code == 0
    assert "\nThey would part with --rtol 0.0001 at main.py:1: 1.00001 against" in result.stdout


def test_a_timeout_ends_what_the_program_started(project, tmp_path):
    lock = tmp_path / "lock"
    project.write(
        "main.py",
        "import fcntl, os, time\n"
        f"held = open({str(lock)!r}, 'w')\n"
        "fcntl.flock(held, fcntl.LOCK_SH)\n"
        "print('started')\n"
        "os.fork()\n"
        "time.sleep(600)\n",
    )

    result = project.verify("--timeout", "3")

    assert result.exit_code == 3
    assert "ran out of time" in result.stdout
    with lock.open() as free:
        fcntl.flock(free, fcntl.LOCK_EX)  # Waits for as long as a child lives.


def test_the_programs_text_stays_text(project):
    migrated(project, "print('a')\n", "print('<script>``` @all \\x07')\n")

    markdown = project.verify("--format", "markdown", "--html", "page.html").stdout

    assert "\n  ````\n" in markdown
    assert "\x07" not in markdown
    page = (project.root / "page.html").read_text()
    assert "&lt;script&gt;" in page
    assert "<script>" not in page


class TestReference:
    @pytest.fixture
    def reference(self, project, tmp_path):
        project.write("main.py", "print(3)\n")
        assert project.verify("--save-reference", tmp_path / "old.json").exit_code == 0
        return tmp_path / "old.json"

    def against(self, project, reference, command=()):
        return project.verify("--reference", reference, command=command, old_python=None)

    def test_it_stands_in_for_the_old_side(self, project, reference):
        assert self.against(project, reference).exit_code == 0
        project.write("main.py", "print(4)\n")
        assert self.against(project, reference).stdout.startswith("Differ at main.py:1.")

    def test_the_recorded_tree_is_migrated_first(self, project, python2, tmp_path):
        project.write("main.py", "print 7 / 2\n")
        project.verify("--save-reference", tmp_path / "old.json", old_python=python2)

        assert self.against(project, tmp_path / "old.json").exit_code == 0

    def test_a_program_that_varies_is_not_recorded(self, project):
        project.write("main.py", "import os; print(os.urandom(8).hex())")

        assert project.verify("--save-reference", "old.json").exit_code == 3
        assert not (project.root / "old.json").exists()

    def test_another_command_is_refused(self, project, reference):
        result = self.against(project, reference, ["python", "other.py"])

        assert result.exit_code == 2
        assert "recorded with `python main.py`" in result.stderr

    @pytest.mark.parametrize(
        ("damage", "message"),
        [
            ({"version": 99}, "version 99"),
            ({"folder": "../.."}, "outside the project"),
            ({"record": [{"kind": "step"}]}, "is not a reference"),
            ({"record": 1}, "is not a reference"),
        ],
    )
    def test_a_damaged_one_is_an_error(self, project, reference, damage, message):
        reference.write_text(json.dumps(json.loads(reference.read_text()) | damage))

        result = self.against(project, reference)

        assert result.exit_code == 2
        assert message in result.stderr


@pytest.mark.parametrize(
    ("options", "command", "message"),
    [
        ([], [], "Give the command"),
        ([], ["no-such-program"], "Cannot run no-such-program"),
        (["--old-python", "no-such-python"], ["python"], "no-such-python is not a program"),
        (["--before", "no-such-branch"], ["python"], "--before"),
        (["--html", "no/folder.html"], ["python"], "its folder does not exist"),
        (["--steps", "0"], ["python"], "--steps"),
        (["--with", "not a package"], ["python"], "--with"),
        (["--rtol", "nan"], ["python"], "--rtol"),
    ],
)
def test_bad_input_is_an_error(project, options, command, message):
    result = project.verify(*options, command=command)

    assert result.exit_code == 2
    assert message in result.stderr
