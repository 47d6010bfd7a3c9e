"""The JupyterLite site, served on loopback with every other request refused."""

import json

import pytest
from playwright.sync_api import expect
from support.hosts import open_page, serve
from support.lab import Notebook, keys_for
from support.notebooks import LESSONS

import golf_widget as golf
from golf_widget.cli import main


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    assert main(["site", str(folder / "class")]) == 0  # below the root, as on a school's server
    settings = folder / "class" / "jupyter-lite.json"
    config = json.loads(settings.read_text())
    config["jupyter-config-data"]["exposeAppInBrowser"] = True  # for the tests to drive it
    settings.write_text(json.dumps(config))
    with serve(folder, "http.server", "{port}", "--bind", "127.0.0.1") as server:
        yield server


def open_lesson(browser, site, path):
    return Notebook(site, open_page(browser), path.name, route="class/lab/index.html?path=")


@pytest.mark.parametrize("path", LESSONS[:2], ids=lambda path: path.stem)
def test_the_first_two_lessons_run(browser, site, path):
    lesson = open_lesson(browser, site, path)
    assert lesson.run_all() == []
    assert lesson.page.outside == []
    lesson.page.context.close()


def test_a_game_can_be_resumed_after_a_reload(browser, site):
    notebook = open_lesson(browser, site, LESSONS[0])
    table = notebook.show("golf.GolfWidget(2)")
    table.play("AH", "draw")
    table.expect_state(played := golf.deal(2).after("AH").after("draw"))
    notebook.page.reload()
    notebook.wait_for_kernel()
    table = notebook.show("golf.GolfWidget(2)")
    table.click("Resume deal 2")
    table.expect_state(played)
    notebook.page.context.close()


def test_a_game_with_a_hint_the_solver_and_a_comparison(browser, site):
    notebook = open_lesson(browser, site, LESSONS[-1])
    table = notebook.show(
        "golf.GolfWidget(2)",
        "from golf_widget.strategies import leftmost\ngolf.compare([leftmost], 100)",
    )
    expect(notebook.page.get_by_role("cell", name="9.0%", exact=True)).to_be_attached()
    table.click("Hint")
    expect(table.line).to_contain_text("A simpler player gave this hint")
    table.switch("Analyse", "Odds meter")
    table.expect_text("need numba")
    table.switch("Analyse", "Explore")
    table.expect_text("Winnable: best score −7")
    table.switch("Analyse", "Explore")
    table.press(keys_for(golf.deal(2), golf.solve(golf.deal(2)).moves))
    table.expect_text("Cleared!")
    assert notebook.page.outside == []
    notebook.page.context.close()
