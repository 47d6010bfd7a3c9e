"""The table in each notebook host besides JupyterLab."""

import sys

import pytest
from playwright.sync_api import expect
from support.hosts import jupyter_options, open_page, serve
from support.lab import Notebook, Table, write_notebook

import golf_widget as golf

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="moves the data folder")

CELL = "import golf_widget as golf\ngolf.GolfWidget(2)"
MARIMO_APP = """
import marimo

app = marimo.App()

@app.cell
def _():
    import marimo as mo
    import golf_widget as golf
    table = mo.ui.anywidget(golf.GolfWidget(2))
    table
    return mo, table

@app.cell
def _(mo, table):
    mo.md(f"So far: {' '.join(table.moves)}; {table.game.state.cards_left} left.")
    return
"""


@pytest.fixture(autouse=True)
def journal(tmp_path, monkeypatch):
    """Where the journal goes when nobody has set it: a data folder of the test's own."""
    monkeypatch.delenv("GOLF_WIDGET_JOURNAL")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    return golf.Journal(tmp_path / "data" / "golf-widget" / "golf-journal.txt")


def play_some_moves(page):
    table = Table(page)
    table.play("AH", "draw")
    table.press("2ur")
    table.expect_state(golf.deal(2).after("AH").after("draw").after("4H"))
    table.click("Hint")
    table.expect_text("★ Hint")
    return table


def test_notebook_7(browser, tmp_path, journal):
    write_notebook(tmp_path / "game.ipynb", CELL)
    with serve(tmp_path, "notebook", *jupyter_options()) as server:
        notebook = Notebook(server, open_page(browser), "game.ipynb", route="notebooks/")
        assert notebook.run_all() == []
        play_some_moves(notebook.page)
        assert len(notebook.cells()) == 1
        notebook.close()
    assert [game.record for game in journal] == ["golf1 easy 2 AH + 4H end"]


def test_voila(browser, tmp_path, journal):
    write_notebook(tmp_path / "game.ipynb", CELL)
    options = ["--no-browser", "--Voila.ip=127.0.0.1", "--port={port}", "--theme=dark"]
    with serve(tmp_path, "voila", "game.ipynb", *options) as server:
        page = open_page(browser)
        page.goto(server.url(""))
        expect(play_some_moves(page).root).to_have_attribute("data-dark", "")
        page.context.close()
    assert len(journal) == 0  # its visitors share one account


def test_marimo_runs_a_dependent_cell_again_after_a_move(browser, tmp_path, journal):
    (tmp_path / "game.py").write_text(MARIMO_APP)
    options = ["--headless", "--host=127.0.0.1", "--port={port}", "--no-token"]
    with serve(tmp_path, "marimo", "run", "game.py", *options) as server:
        page = open_page(browser)
        page.goto(server.url(""))
        expect(page.get_by_text("So far: ; 35 left.")).to_be_visible()
        play_some_moves(page)
        expect(page.get_by_text("So far: AH draw 4H; 33 left.")).to_be_visible()
        page.context.close()
    assert len(journal) == 0  # its visitors share one account
