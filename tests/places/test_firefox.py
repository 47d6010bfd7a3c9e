import shutil

import pytest
from playwright.sync_api import expect
from support.hosts import TIMEOUT_MS, jupyter_options, serve
from support.lab import Notebook, keys_for, write_notebook

import golf_widget as golf

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")


@pytest.mark.skipif(not FIREFOX, reason="Firefox is not installed")
def test_a_whole_game_by_mouse_and_keys(playwright, tmp_path):
    start = golf.deal(2)
    line = golf.solve(start).moves
    write_notebook(tmp_path / "game.ipynb", "")
    with serve(tmp_path, "jupyterlab", *jupyter_options()) as server:
        browser = playwright.firefox.launch(channel="moz-firefox", executable_path=FIREFOX)
        # Playwright's default is to emulate these, which an unpatched Firefox cannot do.
        media = ("color_scheme", "reduced_motion", "forced_colors", "contrast")
        page = browser.new_context(**dict.fromkeys(media, "null")).new_page()
        page.set_default_timeout(TIMEOUT_MS)
        lab = Notebook(server, page, "game.ipynb")
        table = lab.show("golf.GolfWidget(2)")
        table.play(*line[:6])
        table.press(keys_for(start, line[6:]))
        table.expect_text("Cleared!")
        expect(page.locator(".golf-still")).to_be_hidden()
        assert lab.python(value="table.moves") == list(line)
        lab.close()
        browser.close()
