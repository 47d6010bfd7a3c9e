"""Hand-ins, and what the teacher's commands make of them."""

import csv
import zipfile
from io import BytesIO

import nbformat

from golf_widget.cli import main

from .notebooks import ROOT

LEFTMOST = "def strategy(view):\n    return view.moves[0]\n"


def hand_in(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def contest(folder, entries, *options):
    """The leaderboard's rows by name."""
    hand_in(folder, entries)
    assert main(["contest", str(folder), *options]) == 0
    return rows_of(folder / "leaderboard.csv")


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["name"]: row for row in csv.DictReader(file)}


def zipped(files):
    with zipfile.ZipFile(content := BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def notebook(*cells):
    made = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    return nbformat.writes(made)


def lesson_two(*changes, first=""):
    """Its solution, with pairs of old and new code, and perhaps another cell at the top."""
    lesson = nbformat.read(ROOT / "notebooks" / "solutions" / "02-rules.ipynb", 4)
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        [cell] = [cell for cell in lesson.cells if cell.cell_type == "code" and old in cell.source]
        cell.source = cell.source.replace(old, new)
    lesson.cells.insert(0, nbformat.v4.new_code_cell(first))
    return nbformat.writes(lesson)


def teachers_lesson(folder):
    exercises = (
        "from golf_widget.course import exercise\n"
        "exercise('tallest_height', lambda state: max(state.heights), hint='Try max.')\n"
    )
    solution = notebook(
        "import week2_exercises\nfrom golf_widget.course import check",
        "def tallest_height(state):\n    # Solution\n    return max(map(len, state.columns))",
        'check("tallest_height", tallest_height)',
    )
    hand_in(folder, {"week2_exercises.py": exercises, "week 2.ipynb": solution})
    return folder / "week 2.ipynb"
