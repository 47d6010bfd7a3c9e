"""The JupyterLite site on loopback, below the root as on a school's server."""

import json
from contextlib import contextmanager

from golf_widget.classroom.site import build_site

from .hosts import open_page, serve
from .lab import Notebook


@contextmanager
def serve_site(folder, own=None):
    build_site(folder / "class", own)
    with edited(folder / "class" / "jupyter-lite.json") as config:
        config["jupyter-config-data"]["exposeAppInBrowser"] = True  # for the tests to drive it
    with serve(folder, "http.server", "{port}", "--bind", "127.0.0.1") as server:
        yield server


@contextmanager
def edited(path):
    content = json.loads(path.read_text("utf-8"))
    yield content
    path.write_text(json.dumps(content), "utf-8")


def open_lesson(browser, site, name):
    return Notebook(site, open_page(browser), name, route="class/lab/index.html?path=")


def printed_by(notebook, code):
    """What one cell prints in the browser."""
    notebook.run(code)
    notebook.page.wait_for_function(
        "window.jupyterapp.shell.currentWidget.content.widgets[0].model.executionCount", timeout=0
    )
    outputs = notebook.cells()[0]["outputs"]
    return "".join(output.get("text") or output.get("evalue", "") for output in outputs)
