"""Where the notebooks are, and how a learner gets a copy."""

from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Final

FIRST_LESSON: Final = "01-play.ipynb"

_PACKAGE = Path(__file__).parents[1]


def notebook_folder() -> Path:
    """Inside an installed package, or beside it in a checkout."""
    packaged = _PACKAGE / "notebooks"
    return packaged if packaged.is_dir() else _PACKAGE.parent / "notebooks"


def copy_lessons(folder: Path, *, solutions: bool = False) -> tuple[int, int]:
    """Copy the notebooks that `folder` lacks. Returns how many were copied and how many kept."""
    source = notebook_folder()
    notebooks = [*source.glob("*.ipynb"), *(source.glob("solutions/*.ipynb") if solutions else ())]
    copied = 0
    for notebook in notebooks:
        target = folder / notebook.relative_to(source)
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with target.open("xb") as file:
                file.write(notebook.read_bytes())
            copied += 1
            _trust(target)
        except FileExistsError:
            pass
    return copied, len(notebooks) - copied


def _trust(notebook: Path) -> None:
    """JupyterLab keeps a notebook's tables alive through a reload only if it is signed."""
    if find_spec("nbformat"):  # else Jupyter is installed elsewhere, with signatures of its own
        import nbformat.sign

        with suppress(OSError):  # in a read-only home
            notary = nbformat.sign.NotebookNotary()
            notary.sign(nbformat.read(notebook, nbformat.NO_CONVERT))
