import pytest

from support.hosts import chromium, jupyter_options, open_page, serve
from support.lab import Notebook, write_notebook


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def lab_server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("lab"), "jupyterlab", *jupyter_options()) as server:
        yield server


@pytest.fixture(scope="module")
def lab(browser, lab_server, request):
    """A notebook in JupyterLab, shared by one module's tests."""
    name = f"{request.path.stem}.ipynb"
    write_notebook(lab_server.folder / name, "")
    notebook = Notebook(lab_server, open_page(browser), name)
    yield notebook
    notebook.close()
