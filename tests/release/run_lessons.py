"""The lessons that learners already hold still run. Slow, so `make test-released` runs this."""

import nbformat
import pytest
from nbclient import NotebookClient
from support.notebooks import ROOT

from release import recorded, releases

LESSONS = [
    (release, name)
    for release in releases()
    for name in recorded(release, "lessons")
    if name != "solutions/playground.ipynb"  # it has no exercises, so it is the learners' copy
]


def code_of(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


@pytest.mark.parametrize(("release", "name"), LESSONS)
def test_it_runs_and_its_checks_judge_as_they_did(release, name, tmp_path):
    sources = recorded(release, "lessons")[name]
    notebook = nbformat.read(ROOT / "notebooks" / name, 4)
    # If today's notebook has the same code, other tests run it, and its saved outputs will do.
    if [cell.source for cell in code_of(notebook)] != sources:
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
        NotebookClient(notebook, store_widget_state=False).execute(cwd=str(tmp_path))
    for cell in code_of(notebook):
        if cell.source.startswith("check("):
            verdict = cell.outputs[-1].data["text/plain"]
            assert verdict.startswith("✓") == name.startswith("solutions/"), (cell.source, verdict)
            assert not verdict.startswith("✗"), (cell.source, verdict)
