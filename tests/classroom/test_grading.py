import json
import sys
from pathlib import Path

import nbformat
import pytest
from support.classes import hand_in, lesson_two, notebook, rows_of, teachers_lesson, zipped
from support.notebooks import ROOT

from golf_widget.classroom import grading
from golf_widget.cli import main
from golf_widget.course.exercises import EXERCISES

TWO = ["fits_classic", "fits", "is_over", "wrap_matters"]
OVER = "return state.cards_left == 0 or (state.stock_size == 0 and not state.plays)"


def grade(folder, files, *options):
    hand_in(folder / "in", files)
    assert main(["grade", str(folder / "in"), "--out", str(folder / "out"), *options]) == 0
    return rows_of(folder / "out" / "grades.csv")


def marks(rows, exercises=TWO):
    return {name: "".join(row[each] for each in exercises) for name, row in rows.items()}


def page(folder, row):
    return (folder / "out" / row["feedback"]).read_text("utf-8")


def test_a_class_is_marked_on_what_its_code_does(tmp_path):
    files = {
        "right.ipynb": lesson_two(),
        "blank.ipynb": (ROOT / "notebooks" / "02-rules.ipynb").read_bytes(),
        "=forged <b>.ipynb": lesson_two(OVER, "return True"),  # its saved outputs say it passed
        "borrowed.zip": zipped({"x/Copy of 2.ipynb": lesson_two(OVER, "return state.is_over")}),
        "unchecked.ipynb.txt": lesson_two('check("fits", fits)', "check = None"),
        "cut.ipynb": lesson_two()[:2000],
        "essay.pdf": b"%PDF",
    }
    rows = grade(tmp_path, files)
    assert marks(rows) == {
        "right": "1111",
        "blank": "0000",
        "'=forged <b>": "1101",
        "borrowed": "1111",
        "unchecked": "1111",
        "cut": "0000",
        "essay.pdf": "0000",
    }
    assert all(row["passed"] == str(marks(rows)[name].count("1")) for name, row in rows.items())
    assert {name: row["marked"] for name, row in rows.items() if row["marked"]} == {
        "borrowed": "is_over uses the built-in is_over"
    }
    assert "not a whole notebook" in rows["cut"]["problem"]
    assert "holds no notebook" in rows["essay.pdf"]["problem"]
    forged = page(tmp_path, rows["'=forged <b>"])
    assert "your function gave True" in forged
    assert "<img" in forged
    assert "forged &lt;b&gt;" in forged
    sample = rows_of(Path(__file__).parents[1] / "samples" / "grades-1.csv")
    assert {name: rows[name] for name in sample} == sample


def test_a_fault_costs_only_what_depends_on_it(tmp_path):
    answers = ["def fits_classic(a, b): return abs(a - b) == 1", f"def is_over(state): {OVER}"]
    faults = {
        "error": "1 / 0",
        "syntax": "def (",
        "loop": "while True: print('again')",
        "deaf": "while True:\n    try: [*range(10**6)]\n    except: pass",
        "asks": "input()",
        "exits": "import os; os._exit(1)",
        "greedy": "bytearray(3 * 10**9)" if sys.platform == "linux" else "raise MemoryError",
    }
    files = {f"{name}.ipynb": notebook(answers[0], f, answers[1]) for name, f in faults.items()}
    files["inside.ipynb"] = notebook(answers[0], "def fits(*_):\n    while 1: pass", answers[1])
    files["above.ipynb"] = notebook("\n".join(["import google.colab", *answers]))
    rows = grade(tmp_path, files, "--time-limit=4")
    assert set(marks(rows).values()) == {"1010"}
    assert "Your answer took more than 4 s (line 2" in page(tmp_path, rows["inside"])
    for name, words in [("asks", "answer input()"), ("greedy", "memory"), ("deaf", "more than 4")]:
        assert words in page(tmp_path, rows[name])


def test_a_solver_or_a_player_as_the_answer_is_marked(tmp_path):
    head = "import golf_widget as golf\n"
    files = {
        "a.ipynb": notebook(head + "def can_win(s): return golf.solve(s, method='plain').winnable"),
        "b.ipynb": notebook(head + "mine = golf.strategies.leftmost", 'check("tallest", mine)'),
    }
    rows = grade(tmp_path, files)
    assert rows["a"]["marked"] == "can_win uses the built-in solve"
    assert rows["b"]["marked"] == "tallest is the built-in leftmost"
    assert marks(rows, ["can_win", "floor", "tallest"]) == {"a": "100", "b": "000"}


def test_a_teachers_own_lesson_is_handed_out_and_marked(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(EXERCISES, "tallest_height", None)
    solution = teachers_lesson(tmp_path)
    assert main(["handout", str(solution), "--out", str(tmp_path / "copy")]) == 0
    copy = (tmp_path / "copy" / solution.name).read_text("utf-8")
    nbformat.validate(nbformat.reads(copy, 4))
    assert json.loads(copy)["cells"][1]["source"] == "def tallest_height(state):\n    ..."
    rigged = (
        (tmp_path / "copy" / "week2_exercises.py").read_text().replace("max(state.heights)", "1")
    )
    files = {
        "right.ipynb": copy.replace("...", "return max(state.heights)"),
        "rigged/work.ipynb": copy.replace("...", "return 1"),
        "rigged/week2_exercises.py": rigged,
    }
    rows = grade(tmp_path, files, "--lesson", str(solution))
    assert marks(rows, ["tallest_height"]) == {"right": "1", "rigged": "0"}
    assert "Hint: Try max." in page(tmp_path, rows["rigged"])
    assert "--lesson" in grade(tmp_path, {})["right"]["problem"]
    assert main(["handout", str(solution), "--out", str(tmp_path)]) == 1
    assert "would overwrite" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["def score(s): return 1", 'check("score", score)'], "would be given away"),
        (["# Solution\nx = 1"], "the next must check it"),
        (["exercise('x', len)"], "would give away a reference answer"),
        (["# Solution\nx = 1", 'check("x", x)'], "there is no exercise x"),
    ],
)
def test_a_handout_never_gives_an_answer_away(tmp_path, capsys, cells, cause):
    hand_in(tmp_path, {"a.ipynb": notebook(*cells)})
    assert main(["handout", str(tmp_path / "a.ipynb"), "--out", str(tmp_path / "out")]) == 1
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_an_interrupt_keeps_the_finished_rows(tmp_path, monkeypatch):
    def first_only(jobs):
        jobs[0].result()
        yield jobs[0]
        raise KeyboardInterrupt

    monkeypatch.setattr(grading, "as_completed", first_only)
    files = {"a.ipynb": notebook(f"def is_over(state): {OVER}")}
    hand_in(tmp_path, files | {"b.ipynb": notebook("def fits(): pass\nwhile True: pass")})
    assert main(["grade", str(tmp_path)]) == 130
    rows = rows_of(tmp_path / "grades.csv")
    assert (rows["a"]["passed"], rows["b"]["problem"]) == ("1", "not graded: interrupted")
