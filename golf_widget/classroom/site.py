"""A static JupyterLite site: the table and the lessons, with Python running in the browser."""

import json
import shutil
import sys
import tempfile
from html import escape
from importlib.util import find_spec
from pathlib import Path

from ..course.lessons import notebook_folder
from ..engine.errors import GolfError
from .site_runtime import add_runtime, run_tool

_MARK = ".golf-widget-site"
_EXTENSIONS = (
    "anywidget",
    "@jupyter-widgets/jupyterlab-manager",
    "@jupyterlite/pyodide-kernel-extension",
)
_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}


def build_site(folder: Path) -> None:
    if not (find_spec("jupyterlite_core") and find_spec("jupyterlite_pyodide_kernel")):
        raise GolfError('building a site needs the "site" extra: run pip install ".[site]"')
    if folder.exists() and any(folder.iterdir()) and not (folder / _MARK).exists():
        raise GolfError(f"{folder} holds other files: choose an empty or a new folder")
    with tempfile.TemporaryDirectory() as scratch:
        source, built = Path(scratch) / "source", Path(scratch) / "built"
        add_runtime(source / "static" / "pyodide")
        titles = _add_lessons(source / "files")
        _configure(source)
        command = [sys.executable, "-m", "jupyterlite_core", "build", "--output-dir", str(built)]
        run_tool("JupyterLite", command, source)
        (built / "index.html").write_text(_front_page(titles), "utf-8")
        (built / _MARK).touch()
        shutil.copytree(built, folder, dirs_exist_ok=True)


def _add_lessons(folder: Path) -> dict[str, str]:
    """Returns the title of each file."""
    folder.mkdir()
    titles = {}
    for path in sorted(notebook_folder().glob("*.ipynb")):
        lesson = json.loads(path.read_text("utf-8"))
        lesson["metadata"]["kernelspec"] = _KERNEL
        (folder / path.name).write_text(json.dumps(lesson), "utf-8")
        titles[path.name] = lesson["cells"][0]["source"][0].strip("# \n")
    return titles


def _front_page(titles: dict[str, str]) -> str:
    links = [
        f'<li><a href="lab/index.html?path={name}">{escape(title)}</a></li>'
        for name, title in titles.items()
    ]
    page = Path(__file__).with_name("front_page.html").read_text("utf-8")
    return page.replace("<!-- lessons -->", "\n".join(links))


def _configure(source: Path) -> None:
    from jupyter_core.paths import jupyter_path

    # The page's half of each widget library must match the Python half, so both come from here.
    folders = [Path(folder) for folder in jupyter_path("labextensions")]
    extensions = []
    for name in _EXTENSIONS:
        found = next((folder / name for folder in folders if (folder / name).is_dir()), None)
        if found is None:
            raise GolfError(f"the JupyterLab extension {name} is not installed")
        extensions.append(str(found))
    build = {
        "apps": ["lab", "repl"],
        "federated_extensions": extensions,
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
    }
    (source / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": build}))
