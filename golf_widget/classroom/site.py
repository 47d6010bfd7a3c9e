"""A static JupyterLite site: the table and the lessons, with Python running in the browser."""

import json
import shutil
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ..course.lessons import notebook_folder
from ..engine.errors import GolfError
from .site_runtime import add_runtime, run_tool

_MARK = ".golf-widget-site"
_EXTENSIONS = (
    "anywidget",
    "@jupyter-widgets/jupyterlab-manager",
    "@jupyterlite/pyodide-kernel-extension",
)
_NEEDS_INSTALL = "needs-install"  # the tag on a lesson's cells that cannot run in a browser
_SKIPPED = (
    "*The next step needs the full installation: here it would be too slow, or lack a library. "
    "This is its code and what it gives.*"
)


def build_site(folder: Path) -> None:
    if not (find_spec("jupyterlite_core") and find_spec("jupyterlite_pyodide_kernel")):
        raise GolfError('building a site needs the "site" extra: run pip install ".[site]"')
    if folder.exists() and any(folder.iterdir()) and not (folder / _MARK).exists():
        raise GolfError(f"{folder} holds other files: choose an empty or a new folder")
    with tempfile.TemporaryDirectory() as scratch:
        source, built = Path(scratch) / "source", Path(scratch) / "built"
        add_runtime(source / "static" / "pyodide")
        _add_lessons(source / "files")
        _configure(source)
        command = [sys.executable, "-m", "jupyterlite_core", "build", "--output-dir", str(built)]
        run_tool("JupyterLite", command, source)
        (built / _MARK).touch()
        shutil.copytree(built, folder, dirs_exist_ok=True)


def for_browser(notebook: dict[str, Any]) -> dict[str, Any]:
    """A lesson whose cells that cannot run in a browser have become text, results included."""
    cells = [
        _as_text(cell) if _NEEDS_INSTALL in cell["metadata"].get("tags", ()) else cell
        for cell in notebook["cells"]
    ]
    kernel = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
    return notebook | {"cells": cells, "metadata": notebook["metadata"] | {"kernelspec": kernel}}


def _as_text(cell: dict[str, Any]) -> dict[str, Any]:
    parts = [_SKIPPED, f"```python\n{''.join(cell['source'])}\n```"]
    for output in cell["outputs"]:
        data = output.get("data", {"text/plain": output.get("text", "")})
        if "image/png" in data:
            parts.append(f"![The plot](data:image/png;base64,{''.join(data['image/png']).strip()})")
        elif "image/svg+xml" in data and "text/html" in data:
            parts.append("".join(data["text/html"]))
        else:
            parts.append(f"```text\n{''.join(data['text/plain']).rstrip()}\n```")
    return {"cell_type": "markdown", "id": cell["id"], "metadata": {}, "source": "\n\n".join(parts)}


def _add_lessons(folder: Path) -> None:
    folder.mkdir()
    for path in notebook_folder().glob("*.ipynb"):
        lesson = for_browser(json.loads(path.read_text("utf-8")))
        (folder / path.name).write_text(json.dumps(lesson), "utf-8")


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
        "apps": ["lab"],
        "federated_extensions": extensions,
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
    }
    (source / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": build}))
