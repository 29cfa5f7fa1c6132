"""What the bot runs, shows and sends."""

import re
import sys

import pytest
from markdown_it import MarkdownIt

from tests.bot.fake_forge import TOKEN
from tests.bot.repository import BRANCH
from tests.projects import GRAPH, RULES, python_command, rules_option
from tests.source.trees import git
from tfcodemod.bot.job import Job

PYTHONS = [f"--old-python={sys.executable}", f"--new-python={sys.executable}"]


def test_a_dry_run_shows_everything_and_sends_nothing(repository):
    output = repository.bot("--dry-run", "--test=" + python_command("print('all', 'good')"))
    assert "+import tensorflow.compat.v1 as tf" in output
    assert "## What changed" in output
    assert "all good" in output
    assert (repository.server.calls, repository.tip()) == ([], "")


def test_a_dry_run_needs_no_remote_and_no_token(repository, monkeypatch):
    monkeypatch.delenv("TFCODEMOD_TOKEN")
    git(repository.clone, "remote", "remove", "origin")
    output = repository.bot("--dry-run")
    assert "A real run would stop here: The repository has no remote" in output
    assert "## What changed" in output


def test_the_token_reaches_no_output_config_or_test(repository, monkeypatch, tmp_path):
    monkeypatch.setenv("CI_REPOSITORY_URL", f"https://bot:{TOKEN}@git.example/acme/model")
    git(tmp_path, "config", "--global", "credential.helper", f"store --file={tmp_path}/stored")
    seen = tmp_path / "seen"
    look = f"open({str(seen)!r}, 'w').write(str(os.environ) + open('.git/config').read())"
    repository.push({"leaked.txt": TOKEN})
    test = python_command(f"import os; {look}; print(open('leaked.txt').read())")
    output = repository.bot(f"--test={test}")
    assert "[core]" in seen.read_text()
    assert "***" in repository.request.body
    assert TOKEN not in output + seen.read_text() + str(repository.server.items)
    assert TOKEN not in str(repository.server.calls)
    assert not (tmp_path / "stored").exists()


def test_a_wrong_token_is_an_error_that_does_not_show_it(repository, monkeypatch):
    monkeypatch.setenv("TFCODEMOD_TOKEN", "a-token-that-expired")
    output = repository.bot(status=2)
    assert "Authentication failed" in output
    assert "expired" not in output


def test_what_is_left_is_a_checklist_whose_source_text_stays_text(repository):
    repository.push({"@all.py": "x.gone('``` @all <b>')\nx.vague()\n"})
    test = python_command("print(chr(96) * 3 + chr(10) + '/close @all')")
    repository.bot(rules_option(repository.clone), f"--test={test}")
    body = repository.request.body
    assert len(re.findall(r"(?m)^- \[ \] `@all.py:\d`", body)) == 2
    outside_code = re.sub(r"(?s)<code>.*?</code>", "", MarkdownIt().render(body))
    assert "@all" not in outside_code
    assert "<b>" not in outside_code
    assert not re.search(r"(?m)^/close", body)


def test_a_long_description_is_cut_to_what_the_service_takes(repository):
    repository.push({"much.py": "x.gone('ä')\n" * 2000})
    repository.bot(rules_option(repository.clone))
    assert 60_000 < len(repository.request.body.encode()) <= 65_536
    assert repository.request.body.endswith("`tfcodemod check` lists all of it.\n")


def test_a_test_that_hangs_is_ended(repository):
    repository.bot("--timeout=0.2", "--test=" + python_command("import time; time.sleep(600)"))
    assert repository.request.draft
    assert "Did not end" in repository.request.body


@pytest.mark.parametrize(("call", "is_draft"), [("x.same()", False), ("x.old()", True)])
def test_the_verdict_of_verify_is_in_the_request(repository, call, is_draft):
    program = f"class x:\n    same = old = lambda: 1.0\n    new = lambda: 2.0\nprint({call})\n"
    repository.push({"program.py": program})
    repository.bot(rules_option(repository.clone), "--verify=python program.py", *PYTHONS)
    verdict = repository.request.body.partition("## Old and new numbers")[2].split()[0]
    assert ("differ" if is_draft else "agree") in verdict.lower()
    assert repository.request.draft == is_draft


def test_a_push_during_the_run_is_not_overwritten(repository, monkeypatch):
    repository.bot()
    repository.push({"more.py": GRAPH})
    migrate = Job.migrate

    def migrate_while_a_person_pushes(job, base):
        repository.push({"notes.txt": "mine"}, BRANCH)
        return migrate(job, base)

    monkeypatch.setattr(Job, "migrate", migrate_while_a_person_pushes)
    assert "git push failed" in repository.bot(status=2)
    assert repository.ask("show", f"{BRANCH}:notes.txt") == "mine"


def test_migrates_only_the_folder_that_it_is_started_in(repository):
    repository.push({"part/more.py": GRAPH})
    repository.bot(folder="part")
    assert repository.ask("diff", "--name-only", "main", BRANCH) == "part/more.py"


def test_a_file_that_cannot_be_parsed_is_listed_and_fails_the_job(repository):
    repository.push({"broken.py": "import tensorflow as tf\ndef ("})
    assert "broken.py:2: error" in repository.bot(status=2)
    assert "- [ ] `broken.py:2`" in repository.request.body


def test_the_repositorys_settings_run_none_of_its_code(repository, tmp_path):
    ran = tmp_path / "ran"
    rules = f"{RULES}open({str(ran)!r}, 'w').close()\n"
    repository.push({"rules.py": rules, "setup.cfg": "[tfcodemod]\nrules = rules.py\n"})
    assert "--allow-project-rules" in repository.bot(status=2)
    assert not ran.exists()
    repository.bot("--allow-project-rules")
    assert ran.exists()
