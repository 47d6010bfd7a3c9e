"""Where the notebooks are, and how a learner gets a copy."""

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
        except FileExistsError:
            pass
    return copied, len(notebooks) - copied
