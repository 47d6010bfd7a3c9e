"""The JupyterLite site, served on loopback with every other request refused."""

from hashlib import sha256
from io import BytesIO
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect
from support import positions
from support.classes import teachers_lesson
from support.hosts import open_page
from support.lab import Notebook, Table, keys_for
from support.notebooks import LESSONS, cells_of
from support.site import edited, open_lesson, printed_by, serve_site

import golf_widget as golf
from golf_widget.cli import main

# Only Pyodide's distribution has these two for a browser, so tiny packages stand in for them.
STAND_INS = {
    "pandas": {"__init__.py": "def DataFrame(columns): return sorted(columns)"},
    "matplotlib": {
        "__init__.py": "",
        "pyplot.py": "def figure(**_): raise RuntimeError('pyplot was reached')",
    },
}
ANSWERS = """
import golf_widget as golf
from golf_widget.strategies import expert, leftmost, longest_run
for rules in (*golf.RULES, "classic+open", "easy+6x6"):
    print([golf.solve(golf.deal(number, rules)) for number in range(1, 21)])
    print(golf.hint(golf.deal(2, rules)), golf.odds(golf.deal(2, rules)).by_move)
game = golf.play(expert, 3)
print(game.record, golf.odds(game.states[12], exact=True, progress=False).by_move)
print(golf.review(golf.play(leftmost, 3, "hard"), progress=False))
results = golf.compare([leftmost, longest_run], 100, progress=False)
print(results, results.versus(leftmost, longest_run))
"""


def wheel_of(name):
    with ZipFile(content := BytesIO(), "w") as wheel:
        for path, code in STAND_INS[name].items():
            wheel.writestr(f"{name}/{path}", code)
        wheel.writestr(f"{name}-1.dist-info/METADATA", f"Name: {name}\nVersion: 1\n")
    return content.getvalue()


WHEELS = {name: wheel_of(name) for name in STAND_INS}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Its distribution is a folder on the same server, empty unless a test fills it."""
    own = tmp_path_factory.mktemp("own")
    assert main(["handout", str(teachers_lesson(own)), "--out", str(own / "handout")]) == 0
    with serve_site(tmp_path_factory.mktemp("host"), own / "handout") as server:
        with edited(server.folder / "class/static/pyodide/pyodide-lock.json") as lock:
            for name, wheel in WHEELS.items():
                entry = lock["packages"][name]
                assert entry["file_name"].startswith("https://")
                url = f"http://127.0.0.1:{server.port}/{name}-1-py3-none-any.whl"
                entry.update(file_name=url, sha256=sha256(wheel).hexdigest(), depends=["numpy"])
        yield server


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_every_cell_of_a_lesson_runs_with_no_other_server(browser, site, path):
    lesson = open_lesson(browser, site, path.name)
    code = [cell["source"] for cell in lesson.cells() if cell["cell_type"] == "code"]
    assert code == [cell.source for cell in cells_of(path, "code")]
    assert lesson.run_each() == []
    assert lesson.page.outside == []
    lesson.page.context.close()


def test_a_teachers_own_lesson_checks_its_exercise(browser, site):
    lesson = open_lesson(browser, site, "week 2.ipynb")
    assert lesson.run_each() == []
    wrong = "print(check('tallest_height', lambda state: 1).message)"
    assert "Hint: Try max." in printed_by(lesson, wrong)
    lesson.page.context.close()


def test_the_answers_are_those_of_an_installed_copy(browser, site):
    notebook = open_lesson(browser, site, LESSONS[-1].name)
    assert printed_by(notebook, ANSWERS).splitlines() == positions.printed_by(ANSWERS)
    too_large = "golf.odds(golf.deal(6), exact=True, memory_limit=0.5)"
    assert "above the limit of 0.5 GB" in printed_by(notebook, too_large)
    assert notebook.page.outside == []
    notebook.page.context.close()


def test_libraries_are_downloaded_when_first_needed(browser, site):
    notebook = open_lesson(browser, site, LESSONS[-1].name)
    games = "import golf_widget as golf\nresults = golf.compare([golf.strategies.leftmost], 2)\n"
    assert "check that you are online" in printed_by(notebook, games + "results.games")
    files = {site.folder / f"{name}-1-py3-none-any.whl": wheel for name, wheel in WHEELS.items()}
    try:
        for path, wheel in files.items():
            path.write_bytes(wheel)
        assert printed_by(notebook, "print(results.games[:2])") == "['deal', 'error']\n"
        assert printed_by(notebook, "results.plot()") == "pyplot was reached"
    finally:
        for path in files:
            path.unlink()
    notebook.page.context.close()


def test_a_game_on_the_front_page_can_be_resumed_in_a_lesson(browser, site):
    page = open_page(browser, viewport={"width": 360, "height": 700})  # the table is half off it
    page.goto(site.url("class/"))
    table = Table(page.frame_locator("iframe"))
    expect(page.get_by_text("Starting Python")).to_have_count(0)
    number = int(table.root.get_by_label("Deal number").input_value())
    table.play("draw")
    table.expect_state(played := golf.deal(number).after("draw"))
    links = page.get_by_role("navigation").get_by_role("link")
    expect(links).to_have_count(len(LESSONS) + 1)
    page.set_viewport_size({"width": 1280, "height": 900})
    notebook = Notebook(site, page, links.first.get_attribute("href"), route="class/")
    table = notebook.show("golf.GolfWidget(2)")
    table.click(f"Resume deal {number}")
    table.expect_state(played)
    assert page.outside == []
    page.context.close()


def test_a_game_with_a_hint_odds_the_solver_and_a_review(browser, site):
    notebook = open_lesson(browser, site, LESSONS[-1].name)
    table = notebook.show("golf.GolfWidget(2)")
    table.click("Hint")
    expect(table.line).to_have_text("Play A♥\ufe0e: it uncovers 9♦\ufe0e.")
    table.switch("Analyse", "Odds meter")
    table.expect_text(f"≈{golf.odds(golf.deal(2)).win:.0%}")
    table.switch("Analyse", "Explore")
    table.expect_text("Winnable: best score −7")
    table.switch("Analyse", "Explore")
    table.press(keys_for(golf.deal(2), golf.solve(golf.deal(2)).moves))
    table.expect_text("Cleared!")
    table.click("Review")
    table.expect_text("Decisions cost")
    assert notebook.page.outside == []
    notebook.page.context.close()
