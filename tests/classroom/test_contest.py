import re
import sys
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from support.classes import LEFTMOST, contest, rows_of

import golf_widget as golf
from golf_widget.classroom import contest as contest_module
from golf_widget.classroom import entrant as entrant_module
from golf_widget.classroom.contest import Terms, _entry
from golf_widget.classroom.leaderboard import Entry, Leaderboard
from golf_widget.classroom.supervisor import Outcome
from golf_widget.cli import main
from golf_widget.experiments.rows import Row
from golf_widget.strategies import leftmost, longest_run

LONGEST = "from golf_widget.strategies import longest_run as strategy\n"
FAULTY = {
    "syntax": ("def strategy(view)\n    pass\n", "has a syntax error on line 1"),
    "crash": ("def strategy(view):\n    return 1 / 0\n", r"ZeroDivisionError.*line 2.*deal 1"),
    "exit": (
        "import sys\ndef strategy(view):\n    sys.exit(0)\n",
        r"called sys.exit \(line 3: sys.exit\(0\)\)",
    ),
    "vanish": ("import os\nos._exit(3)\n", r"stopped without a result \(exit code 3\)"),
    "illegal": ("def strategy(view):\n    return 'JD'\n", "returned 'JD', but"),
    "blank": ("def strategy(view): ...", r"golf.DRAW in deal 1$"),
    "asks": ("input()\n", "raised EOFError"),
    "empty": ("", r"does not define strategy\(view\)"),
    "markup": ("raise ValueError('<script>')\n", "ValueError: <script>"),
}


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
    assert "not a whole notebook" in rows["lost"]["problem"]
    assert "<script>" not in (tmp_path / "leaderboard.html").read_text("utf-8")
    assert "not a sandbox" in capsys.readouterr().err

    sample = rows_of(Path(__file__).parents[1] / "samples" / "leaderboard-1.csv")
    for name, then in sample.items():
        assert {column: rows[name][column] for column in then} == then


def test_an_endless_loop_is_stopped(tmp_path):
    rows = contest(tmp_path, {"loop.py": "while True: pass"}, "--time-limit", "0.5")
    assert rows["loop"]["problem"] == "ran past the time limit of 0.5 s"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits an entry's memory")
def test_an_entry_gets_only_so_much_memory(tmp_path):
    rows = contest(tmp_path, {"a.py": "def strategy(view): bytearray(5 * 10**9)"}, "--deals=1")
    assert "ran out of memory (line 1: " in rows["a"]["problem"]


@pytest.mark.parametrize(
    ("fault", "note"),
    [
        ("return 'JD'", "returned 'JD', but"),
        ("1 / 0", "ZeroDivisionError: division by zero (line 5: 1 / 0)"),
        ("while True: pass", "took more than 2 s (line 5"),
        ("time.sleep(999)", "took more than 2 s (line 5"),
        ("sum(range(10**15))", "took more than 2 s"),  # deaf to an interrupt
        ("os._exit(4)", "exit code 4"),
    ],
)
def test_a_fault_forfeits_that_game_alone(tmp_path, fault, note):
    source = (
        "import os, time, golf_widget as golf\nBAD = golf.deal(3).view\n"
        f"def strategy(view):\n    if view == BAD:\n        {fault}\n    return view.moves[0]\n"
    )
    row = contest(tmp_path, {"a.py": source}, "--deals=1-6", "--game-limit=2")["a"]
    assert (row["rank"], row["forfeits"]) == ("1", "1")
    assert note in row["note"]
    assert "in deal 3" in row["note"]
    results = golf.Results.load(tmp_path / "contest-games.csv")
    right = [35 if deal == 3 else golf.play(leftmost, deal).score for deal in range(1, 7)]
    assert list(results.games.score) == right
    assert results.summary().seconds_per_game["a"] > 0


def test_after_an_overrun_the_games_share_the_time_that_is_left(monkeypatch):
    def take(name, seconds, work, always=False):
        limits.append(seconds)
        entrant._is_first_game = name == "load"
        return {"fault": "took more than 9 s"} if name == "deal 3" else {"seconds": 0.1}

    job = {"deals": (1, 13), "time_limit": 90, "first_game_limit": 15, "game_limit": 9}
    limits, steps = [], SimpleNamespace(job=job | {"deadline": 20, "lost": []}, take=take)
    monkeypatch.setattr(entrant_module, "time", SimpleNamespace(time=lambda: 0))
    entrant = entrant_module.Entrant(steps)
    entrant._strategy = leftmost
    entrant.enter()
    assert limits[1:5] == [15, 9, 9, 2]


def test_an_entry_that_runs_out_of_time_keeps_the_games_that_it_played():
    steps = {"load": {}, "deal 505": {"moves": golf.play(leftmost, 505).moves, "seconds": 0.5}}
    outcome = Outcome(steps, "ran past the time limit of 1 s")
    entry = _entry("slow", outcome, Terms(range(505, 508), "easy", 1, 1))
    assert [(game.score, bool(game.error)) for game in entry.games] == [
        (-5, False),
        (35, True),
        (35, True),
    ]
    assert entry.note == "first forfeit: ran past the time limit of 1 s in deal 506"


def test_built_in_players_are_marked_and_the_ceiling_is_not_ranked(tmp_path):
    head = "from golf_widget import strategies\n"
    entries = {
        "seer.py": head + "strategy = strategies.ceiling",
        "plain.py": LONGEST,
        "wrapped.py": head + "def strategy(view): return strategies.uncover(view)",
        "tuned.py": head + "my_strategy = strategies.weighted(1, 1, 4)",
        "own.py": LEFTMOST,
    }
    rows = contest(tmp_path, entries, "--deals=1-5")
    assert "sees the stock" in rows.pop("seer")["problem"]
    assert {name: row["note"] for name, row in rows.items()} == {
        "plain": "is the built-in longest_run",
        "wrapped": "calls the built-in uncover",
        "tuned": "is the built-in weighted(length=1, height=1, chance=4)",
        "own": "",
    }


def test_the_same_folder_gives_the_same_board(tmp_path):
    entries = {
        "set.py": "def strategy(v): return max(set(v.plays), key=v.height, default='draw')",
        "dice.py": "import random\ndef strategy(v): return random.choice(v.plays or v.moves)",
    }
    boards = [contest(tmp_path, entries) for _ in range(2)]
    for row in (row for board in boards for row in board.values()):
        assert float(row.pop("seconds_per_game")) > 0
    assert boards[0] == boards[1]
    assert int(boards[0]["set"]["deals"].lstrip("'").split("-")[0]) >= 10**9


def test_equal_players_are_seldom_called_behind():
    def board(rng, rates):
        games = [[Row("", d, int(rng.random() > p), 0, "", "") for d in range(500)] for p in rates]
        return str(Leaderboard([Entry("a", tuple(rows)) for rows in games], range(500), "easy"))

    assert sum("behind" in board(Random(seed), [0.1] * 30) for seed in range(200)) <= 10
    assert board(Random(0), [0.1] * 29 + [0.3]).count("behind") == 29


def test_an_interrupt_keeps_the_entries_that_have_played(tmp_path, monkeypatch):
    def play(submission, terms):
        if submission.name == "b":
            raise KeyboardInterrupt
        return real(submission, terms)

    real = contest_module._play
    monkeypatch.setattr(contest_module, "_play", play)
    for name in "abc":
        (tmp_path / f"{name}.py").write_text(LEFTMOST)
    assert main(["contest", str(tmp_path), "--deals=3"]) == 130
    problems = [row["problem"] for row in rows_of(tmp_path / "leaderboard.csv").values()]
    assert problems == ["", *["not played: interrupted"] * 2]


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
