"""The HTML report, in a real browser."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.outside import need
from tests.source.trees import make

TREE = {"a.py": "x.old(1)\nx.vague()\nx.gone()\n", "b.py": "x.root(2)\n"}


@pytest.fixture(scope="module")
def browser():
    """The system's Chromium, or else the one of `playwright install chromium`."""
    with sync_playwright() as playwright:
        program = need("chromium", playwright.chromium.executable_path)
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def opened(browser, project, check):
    """Opens the report of some files. It must log no error, and fetch nothing."""
    complaints = []

    def open_report(files, status=1, **options):
        make(project, files)
        file = project.parent / "report.html"
        file.write_text(check("--format=html", status=status), "utf-8")
        page = browser.new_page(**options)
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("request", lambda sent: sent.url == file.as_uri() or complaints.append(sent.url))
        page.goto(file.as_uri())
        return page

    yield open_report
    assert complaints == []


def rows(page, table):
    return [row.split() for row in page.locator(f"#{table} tbody tr:visible").all_inner_texts()]


def test_says_how_much_is_automatic_and_what_is_left_where(opened):
    page = opened(TREE)
    expect(page.locator("header")).to_contain_text("50% automatic: 2 of 4 findings")
    assert rows(page, "files") == [["a.py", "1", "1", "1"], ["b.py", "1"]]
    assert [row[0] for row in rows(page, "rules")] == ["removed", "guessed", "renamed", "rooted"]


def test_old_and_new_stand_side_by_side_with_the_changed_words_marked(opened):
    old, new = opened(TREE).locator("#file1 > .diff mark").all()
    assert (old.inner_text(), new.inner_text()) == ("old", "new")
    assert old.bounding_box()["y"] == new.bounding_box()["y"]
    assert old.bounding_box()["x"] < new.bounding_box()["x"]


def test_filters(opened):
    page = opened(TREE)
    shown = page.locator("output")
    page.get_by_label("Automatic").uncheck()
    expect(shown).to_have_text("2 of 4 shown")
    assert rows(page, "files") == [["a.py", "1", "1"]]
    page.get_by_role("button", name="Reset").click()
    expect(shown).to_have_text("4 of 4 shown")
    page.get_by_role("searchbox").fill("SQRT")
    assert rows(page, "files") == [["b.py", "1"]]
    page.get_by_role("searchbox").fill("")
    page.get_by_role("button", name="guessed").click()
    expect(page.locator(".findings li:visible")).to_contain_text(["guessing that exact is meant"])
    expect(shown).to_have_text("1 of 4 shown")


def test_a_files_link_and_open_all_show_the_diffs(opened):
    page = opened(TREE)
    page.get_by_role("link", name="b.py").click()
    expect(page.get_by_role("cell", name="import math")).to_be_visible()
    page.get_by_role("button", name="Open all").click()
    expect(page.get_by_role("cell", name="READY = 1")).to_be_visible()


def test_source_and_file_names_stay_text(opened):
    markup = "</script><img src=x onerror=alert(1)>"
    page = opened({'"><img src=y>.py': f"x.gone('{markup}').old()\n"})
    expect(page.locator("img")).to_have_count(0)
    expect(page.locator("#file1 > .diff")).to_contain_text(markup)


def test_fits_a_phone_and_reads_without_scripts(opened):
    files = {f"{'long' * 20}.py": f"x.old({'a' * 300})\n"}
    page = opened(files, viewport={"width": 360, "height": 700}, java_script_enabled=False)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.locator("mark").last).to_be_visible()
    expect(page.locator("form")).to_be_hidden()


def test_a_project_with_nothing_to_do(opened):
    expect(opened({"a.py": "x = 1\n"}, status=0).locator("body")).to_contain_text("Found nothing")
