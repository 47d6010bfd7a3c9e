"""The course's notebooks."""

from pathlib import Path

import nbformat

ROOT = Path(__file__).parents[2]
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
SOLUTIONS = sorted((ROOT / "notebooks" / "solutions").glob("*.ipynb"))


def cells_of(path, kind=None):
    return [cell for cell in nbformat.read(path, 4).cells if kind in (None, cell.cell_type)]


def printed(cell):
    """A code cell's outputs as text."""
    return "\n".join(output.get("text") or output.data["text/plain"] for output in cell.outputs)
