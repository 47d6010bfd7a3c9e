"""Driven by Mozilla's own Marionette, since Playwright needs a Firefox of its own making."""

import shutil

import pytest
from marionette_driver import By, Wait
from marionette_driver.errors import NoSuchElementException
from marionette_driver.marionette import Marionette
from support.hosts import free_port, jupyter_options, serve
from support.lab import keys_for, write_notebook

import golf_widget as golf

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"


@pytest.fixture
def firefox(tmp_path):
    if not FIREFOX:
        pytest.skip("Firefox is not installed")
    log = str(tmp_path / "firefox.log")
    browser = Marionette(port=free_port(), bin=FIREFOX, headless=True, gecko_log=log)
    browser.start_session()
    browser.set_window_rect(width=1366, height=900)
    yield browser
    browser.quit(in_app=False, clean=True)


def test_a_whole_game_by_mouse_and_keys(firefox, tmp_path):
    wait = Wait(firefox, timeout=60, ignored_exceptions=NoSuchElementException)

    def find(selector):
        return wait.until(lambda _: firefox.find_element(By.CSS_SELECTOR, selector))

    start, journal = golf.deal(2), golf.Journal(tmp_path / "games.txt")
    line = golf.solve(start).moves
    cell = "import golf_widget as golf\ngolf.GolfWidget(2, journal='games.txt')"
    write_notebook(tmp_path / "game.ipynb", cell)
    with serve(tmp_path, "jupyterlab", *jupyter_options()) as server:
        firefox.navigate(server.url("lab/tree/game.ipynb"))
        is_idle = f"return {KERNEL}?.status === 'idle' && !document.querySelector('#main-logo')"
        wait.until(lambda _: firefox.execute_script(is_idle, sandbox=None))
        run = "window.jupyterapp.commands.execute('notebook:run-all-cells')"
        firefox.execute_script(run, sandbox=None)
        for move in line[:6]:
            find(f"button[aria-label^='{'Draw' if move is golf.DRAW else move.name}']").click()
        find(".golf-table").send_keys(keys_for(start, line[6:]))
        assert find(".golf-banner strong").text == "Cleared!"
        assert not find(".golf-still").is_displayed()
    assert journal[-1].moves == line
