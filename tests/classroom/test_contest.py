import csv
import re
import subprocess
import sys
from pathlib import Path

import pytest

import golf_widget as golf
from golf_widget.cli import main
from golf_widget.strategies import leftmost, longest_run

LEFTMOST = "def strategy(view):\n    return view.moves[0]\n"
LONGEST = "from golf_widget.strategies import longest_run as strategy\n"
FAULTY = {
    "syntax": ("def strategy(view)\n    pass\n", "has a syntax error on line 1"),
    "crash": ("def strategy(view):\n    return 1 / 0\n", r"ZeroDivisionError.*line 2.*deal 1"),
    "exit": ("import sys\ndef strategy(view):\n    sys.exit(0)\n", r"called sys.exit \(line 3\)"),
    "vanish": ("import os\nos._exit(3)\n", r"stopped without a result \(exit code 3\)"),
    "illegal": ("def strategy(view):\n    return 'JD'\n", "returned 'JD', but"),
    "asks": ("input()\n", "raised EOFError"),
    "empty": ("", r"does not define strategy\(view\)"),
    "markup": ("raise ValueError('<script>')\n", "ValueError: <script>"),
}


def contest(folder, entries, *options):
    """The leaderboard's rows by name."""
    for name, source in entries.items():
        (folder / name).write_bytes(source if isinstance(source, bytes) else source.encode())
    assert main(["contest", str(folder), *options]) == 0
    return rows_of(folder / "leaderboard.csv")


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["name"]: row for row in csv.DictReader(file)}


def test_entries_are_ranked_and_a_fault_costs_only_its_entry(tmp_path, capsys):
    entries = {f"{name}.py": source for name, (source, _) in FAULTY.items()}
    entries |= {"leftmost.py": LEFTMOST, "longest.py": LONGEST, "lost.ipynb": "{}"}
    rows = contest(tmp_path, entries, "--deals", "1-100")

    expected = golf.compare({"leftmost": leftmost, "longest": longest_run}, 100)
    for name, rank in [("longest", "1"), ("leftmost", "2")]:
        assert rows[name]["rank"] == rank
        for column in ("wins", "low", "high", "mean_score"):
            right = expected.summary().loc[name, column]
            assert float(rows[name][column]) == pytest.approx(right, abs=1e-4)
    p_value = expected.versus("leftmost", "longest").p_value
    assert float(rows["leftmost"]["p_against_leader"]) == pytest.approx(p_value)
    for name, (_, problem) in FAULTY.items():
        assert re.search(problem, rows[name]["problem"])
    assert "is a notebook" in rows["lost.ipynb"]["problem"]
    assert "<script>" not in (tmp_path / "leaderboard.html").read_text("utf-8")
    assert "not a sandbox" in capsys.readouterr().err

    sample = rows_of(Path(__file__).parents[1] / "samples" / "leaderboard-1.csv")
    assert {name: rows[name] for name in sample} == sample


def test_an_endless_loop_is_stopped(tmp_path):
    rows = contest(tmp_path, {"loop.py": "while True: pass"}, "--time-limit", "0.5")
    assert rows["loop"]["problem"] == "ran past the time limit of 0.5 s"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits an entry's memory")
def test_an_entry_gets_no_more_memory_than_is_free(tmp_path):
    (tmp_path / "a.py").write_text("def strategy(view): bytearray(10**9)", "utf-8")
    code = "from golf_widget.classroom import entrant; entrant.free_memory = lambda: 7 * 10**8; "
    code += "entrant.main('a.py', '1', '1', 'easy', 'report')"
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
    assert "ran out of memory (line 1)" in (tmp_path / "report").read_text("utf-8")


def test_a_leaderboard_that_cannot_be_saved_is_known_before_play(tmp_path, capsys):
    (tmp_path / "a.py").write_text(f"open({str(tmp_path / 'played')!r}, 'w')", "utf-8")
    (tmp_path / "leaderboard.csv").touch(0o444)
    assert main(["contest", str(tmp_path)]) == 1
    assert "leaderboard.csv: it is read-only" in capsys.readouterr().err
    assert not (tmp_path / "played").exists()


def test_names_stay_text(tmp_path):
    names = ["=1+1", "<i>Zoë & co", "007", "two\nlines"]
    rows = contest(tmp_path, {f"{name}.py": LEFTMOST for name in names}, "--deals", "5")
    assert rows.keys() == {"'=1+1", "'<i>Zoë & co", "'007", "two?lines"}
    assert {row["rank"] for row in rows.values()} == {"1"}
    assert "&lt;i&gt;Zoë &amp; co" in (tmp_path / "leaderboard.html").read_text("utf-8")


def test_a_file_as_windows_saves_it_plays_the_same(tmp_path):
    source = "# Zoë\n" + LEFTMOST.replace("strategy", "my_strategy")
    entries = {
        "clean.py": LEFTMOST,
        "marked.PY": source.replace("\n", "\r\n").encode("utf-8-sig"),
        "wide.py.txt": source.encode("utf-16"),
        "old.py": source.encode("cp1252"),
    }
    rows = contest(tmp_path, entries, "--deals", "10")
    assert rows.keys() == {"clean", "marked", "wide", "old"}
    assert len({(row["mean_score"], row["problem"]) for row in rows.values()}) == 1


def test_each_contest_draws_deals_that_nobody_has_seen(tmp_path):
    spans = [contest(tmp_path, {"a.py": LEFTMOST}, "--deals", "2")["a"]["deals"] for _ in range(2)]
    firsts = {int(span.lstrip("'").split("-")[0]) for span in spans}
    assert len(firsts) == 2
    assert min(firsts) >= 10**9


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "holds no entries"),
        (["--deals", "100001"], "the limit is 100,000"),
        (["--time-limit", "nan"], "the time limit must be"),
        (["--rules", "soft"], "soft"),
    ],
)
def test_a_contest_that_cannot_run(tmp_path, capsys, options, cause):
    assert main(["contest", str(tmp_path), *options]) == 1
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
