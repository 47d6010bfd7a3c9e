import os
import signal
import subprocess
import sys
import threading
import time
import traceback

import joblib
import numpy as np
import pytest

import golf_widget as golf
from golf_widget.experiments import parallel
from golf_widget.strategies import ceiling, leftmost, longest_run, random_play


def records(results):
    return results.games[["strategy", "record"]].to_numpy().tolist()


def where_it_runs(**options):
    """The processes that play 40 deals, and how many cores each believes it has."""

    def informer(view):
        raise RuntimeError(os.getpid(), joblib.cpu_count())

    return set(golf.compare(informer, 40, on_error="forfeit", **options).games.error)


def test_every_strategy_plays_every_deal_as_play_would():
    games = golf.compare([random_play, leftmost], [9, 4], "hard", seed=3).games
    assert list(zip(games.strategy, games.deal, strict=True)) == [
        ("random_play", 9),
        ("leftmost", 9),
        ("random_play", 4),
        ("leftmost", 4),
    ]
    game = golf.play(random_play, 4, "hard", seed=3)
    assert (games.record[2], games.score[2]) == (game.record, game.score)


@pytest.mark.parametrize(
    "deals", [3, "3", "1-3", range(1, 4), [1, 2, 3], np.arange(1, 4), np.int8(3)]
)
def test_ways_to_give_deals(deals):
    assert list(golf.compare(leftmost, deals).games.deal) == [1, 2, 3]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"deals": []}, "no deals to play: write deals=1000"),
        ({"deals": 0}, "no deals to play"),
        ({"deals": range(100)}, r"no deal 0.*deals=100 or deals=range\(1, 101\)"),
        ({"deals": [0, 1]}, "numbered from 1"),
        ({"deals": [5, 6, 5]}, "deal 5 is listed 2 times"),
        ({"deals": 10**30}, "the limit is 1,000,000"),
        ({"deals": 1e3}, "not a number of deals"),
        ({"deals": "a lot"}, "not a range of deals"),
        ({"strategies": []}, "no strategies"),
        ({"strategies": "leftmost"}, "not a strategy"),
        ({"rules": "medium"}, "not a rule set"),
        ({"workers": 0}, "not a number of workers"),
        ({"on_error": "skip"}, '"raise" or "forfeit"'),
    ],
)
def test_refusals(options, message):
    with pytest.raises(golf.GolfError, match=message):
        golf.compare(**{"strategies": leftmost, "deals": 2, **options})


def test_strategies_with_one_name_stay_apart():
    first, second = (lambda view: leftmost(view)), (lambda view: longest_run(view))
    results = golf.compare([first, second], 20)
    assert results.strategies == ("lambda", "lambda #2")
    assert results.versus(second, first).first == "lambda #2"
    assert results.versus(second, first).score_difference < 0


def test_the_ceiling_keeps_its_label():
    assert golf.compare({"mine": ceiling}, 1).strategies == ("mine (sees the stock)",)


def test_a_forfeit_ends_one_game_where_it_stands():
    def shy(view):
        return leftmost(view) if view.cards_left > 30 else None

    results = golf.compare([shy, leftmost], 4, on_error="forfeit")
    games = results.games[results.games.strategy == "shy"]
    assert list(games.score) == [30] * 4
    assert games.error.str.startswith("returned nothing").all()
    assert list(results.summary().forfeits) == [4, 0]
    assert "forfeits" in repr(results)


def test_a_small_job_starts_no_workers(monkeypatch):
    monkeypatch.setattr(parallel, "WORTH_WORKERS", 3600)
    assert len(where_it_runs(workers=2)) == 1


@pytest.mark.usefixtures("eager_workers")
class TestWorkers:
    def test_they_change_nothing(self):
        players = [random_play, lambda view: view.moves[-1]]
        one, two = (golf.compare(players, 40, workers=workers) for workers in (1, 2))
        assert records(one) == records(two)

    def test_each_gets_its_share_of_the_cores(self):
        others = where_it_runs(workers=2) - where_it_runs(workers=1)
        share = max(joblib.cpu_count() // 2, 1)
        assert others
        assert all(place.endswith(f", {share})") for place in others)

    @pytest.mark.parametrize("workers", [1, 2])
    def test_the_earliest_error_comes_back_with_its_traceback(self, workers):
        traps = {golf.deal(17).columns, golf.deal(33).columns}

        def careless(view):
            return view.plays[99] if view.columns in traps else leftmost(view)

        with pytest.raises(golf.StrategyError, match=r"careless raised .*\n.*deal 17 ") as caught:
            golf.compare(careless, 40, workers=workers)
        assert "view.plays[99]" in "".join(traceback.format_exception(caught.value.__cause__))
        assert caught.value.state == golf.deal(17)

    def test_an_error_that_only_a_worker_meets(self):
        home = os.getpid()

        def homesick(view):
            return leftmost(view) if os.getpid() == home else 1 / 0

        with pytest.raises(golf.StrategyError, match="homesick raised ZeroDivision") as caught:
            golf.compare(homesick, 20, workers=2)
        assert "in homesick" in str(caught.value.__cause__)

    def test_a_strategy_that_cannot_be_sent_plays_here(self):
        lock = threading.Lock()

        def careful(view):
            with lock:
                return leftmost(view)

        with pytest.warns(UserWarning, match="going on with one core"):
            results = golf.compare({"leftmost": careful}, 20, workers=2)
        assert records(results) == records(golf.compare(leftmost, 20, workers=1))

    @pytest.mark.skipif(os.name != "posix", reason="sends a signal")
    @pytest.mark.parametrize("workers", [1, 2])
    def test_an_interrupt_keeps_whole_deals(self, workers):
        trap, test_process = golf.deal(30), os.getpid()

        def impatient(view):
            if view == trap.view:
                time.sleep(0.3)
                os.kill(test_process, signal.SIGINT)
                time.sleep(30)
            return leftmost(view)

        with pytest.warns(UserWarning, match="interrupted: kept"):
            results = golf.compare([leftmost, impatient], 40, workers=workers)
        kept = results.games.deal.max()
        assert kept == 29 if workers == 1 else 2 <= kept < 30
        assert list(results.games.deal) == sorted([*range(1, kept + 1)] * 2)
        assert results.interrupted
        assert "interrupted" in repr(results)


def test_on_a_dask_cluster():
    distributed = pytest.importorskip("distributed")
    players = [random_play, lambda view: view.moves[-1]]
    settings = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with (
        distributed.LocalCluster(host="127.0.0.1", **settings) as cluster,
        distributed.Client(cluster) as client,
        joblib.parallel_config(backend="dask"),
    ):
        remote, places = golf.compare(players, 40), where_it_runs()
        processes = client.run(os.getpid).values()
    assert any(f"({process}," in place for process in processes for place in places)
    assert records(remote) == records(golf.compare(players, 40, workers=1))


def test_without_any_scientific_library():
    code = """
import sys
sys.modules.update(dict.fromkeys("numpy pandas scipy matplotlib joblib numba".split()))
import golf_widget as golf
from golf_widget.experiments import parallel
from golf_widget.strategies import leftmost, ceiling
parallel.TRIAL = parallel.WORTH_WORKERS = 0
results = golf.compare([leftmost, ceiling], 4)
print(results, results.game(1).score, golf.census()["hard"].rules)
for method in (lambda: results.games, lambda: results.versus(leftmost, ceiling), results.plot):
    try:
        method()
    except golf.GolfError as error:
        print(error)
"""
    output = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "wins  win rate  mean score" in output
    assert " -3 hard\n" in output
    for library in ("pandas", "scipy", "matplotlib"):
        assert f"needs {library}, which cannot be imported" in output
