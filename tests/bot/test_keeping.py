"""How the bot keeps its branch and its request, on both services."""

import pytest

from tests.bot.fake_forge import Item
from tests.bot.repository import BRANCH
from tests.projects import GRAPH, python_command, tfcodemod
from tests.source.trees import contents, git

pytestmark = pytest.mark.parametrize("forge", ["github", "gitlab"])

NEEDS_A_FILE = "--test=" + python_command("open('ready')")


def test_the_branch_holds_what_migrate_makes_in_a_commit_for_each_group(repository):
    before = contents(repository.clone)
    assert "Opened http://127.0.0.1" in repository.bot()

    assert contents(repository.clone) == before
    assert (repository.request.branch, repository.request.base) == (BRANCH, "main")
    assert not repository.request.draft
    first, second = repository.ask("rev-list", "--reverse", f"main..{BRANCH}").split()
    assert '+    print("loss"' in repository.ask("show", first)
    assert "compat.v1" not in repository.ask("show", first)
    assert "+import tensorflow.compat.v1 as tf" in repository.ask("show", second)
    tfcodemod(repository.clone, "migrate")
    git(repository.clone, "add", "--all")
    assert git(repository.clone, "write-tree") == repository.ask("rev-parse", f"{BRANCH}^{{tree}}")


def test_a_rerun_with_nothing_new_does_nothing(repository, tmp_path):
    runs = tmp_path / "runs"
    test = "--test=" + python_command(f"open({str(runs)!r}, 'a').write('x')")
    repository.bot(test)
    tip, writes = repository.tip(), repository.server.writes
    assert "is up to date" in repository.bot(test)
    assert (repository.tip(), repository.server.writes, runs.read_text()) == (tip, writes, "x")


def test_rebuilds_when_the_base_moves(repository):
    repository.bot()
    repository.push({"more.py": GRAPH})
    assert "Updated" in repository.bot()
    assert repository.ask("merge-base", "main", BRANCH) == repository.tip("main")
    assert "compat.v1" in repository.ask("show", f"{BRANCH}:more.py")
    assert "in 3 files" in repository.request.body
    assert len(repository.server.items) == 1


@pytest.mark.parametrize("amend", [False, True], ids=["commit", "amendment"])
def test_never_overwrites_a_persons_work(repository, amend):
    repository.bot()
    repository.push({"notes.txt": "mine"}, BRANCH, amend)
    tip = repository.tip()
    repository.push({"more.py": GRAPH})
    assert "leaves it alone" in repository.bot()
    assert repository.tip() == tip


def test_a_request_that_a_person_closed_is_not_opened_again(repository):
    repository.bot()
    repository.request.state = "closed"
    repository.push({"more.py": GRAPH})
    assert "was closed" in repository.bot()
    assert [item.state for item in repository.server.items] == ["closed"]


def test_closes_its_request_when_nothing_is_left_and_opens_one_for_new_legacy_code(repository):
    repository.bot()
    repository.push({"model.py": "", "train.py": ""})
    assert "Closed" in repository.bot()
    assert (repository.request.state, repository.tip()) == ("closed", "")
    repository.push({"model.py": GRAPH})
    repository.bot()
    assert [item.state for item in repository.server.items] == ["closed", "open"]


def test_after_a_merge_only_new_legacy_code_gets_a_request(repository):
    repository.bot()
    repository.merge()
    assert "nothing to change" in repository.bot()
    repository.push({"more.py": GRAPH})
    repository.bot()
    assert [item.state for item in repository.server.items] == ["merged", "open"]


def test_is_a_draft_while_the_test_fails(repository):
    repository.bot(NEEDS_A_FILE)
    assert repository.request.draft
    assert "FileNotFoundError" in repository.request.body
    repository.push({"ready": ""})
    repository.bot(NEEDS_A_FILE)
    assert not repository.request.draft
    assert "**Passed**" in repository.request.body


def test_a_request_that_a_person_made_a_draft_stays_one(repository):
    repository.bot()
    repository.request.draft = True
    for name in ("one.py", "two.py"):
        repository.push({name: GRAPH})
        repository.bot()
        assert repository.request.draft


def test_updates_a_request_that_appeared_during_the_run(repository):
    repository.server.items.append(Item(1, BRANCH, "main", "", ""))
    repository.server.script += [None, (200, {}, [])]
    assert "Updated" in repository.bot()
    assert [bool(item.body) for item in repository.server.items] == [True]


def test_a_forks_request_from_a_branch_of_the_same_name_is_not_ours(repository):
    repository.server.items.append(Item(1, BRANCH, "main", "", "theirs", from_fork=True))
    assert "Opened" in repository.bot()
    assert repository.server.items[0].body == "theirs"
