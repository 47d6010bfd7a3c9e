import threading

import pytest
from support.games import finish
from support.page import Page

import golf_widget as golf
from golf_widget import strategies
from golf_widget.session import analysis, worker

# Playing 5C first strands the 3S; the other way round wins.
FORK = golf.State(["5C", "4S 3S"], "4D", "KH", "classic")


@pytest.fixture(params=[2, 0], ids=["threads", "no threads"])
def _with_and_without_threads(request, monkeypatch):
    monkeypatch.setattr(worker, "THREADS", request.param)


@pytest.mark.usefixtures("_with_and_without_threads")
def test_explore_verdicts(open_table):
    table, page = open_table(FORK)
    assert page.board["explore"] is None
    explore = page.send("switch_on", "explore").settle()["explore"]
    assert (explore["verdict"], explore["stock"]) == ("winnable", ["KH"])
    assert explore["scores"] == {"5C": 2, "3S": -1, "draw": 3}
    explore = page.send("play", "3S").send("play", "4S").send("play", "draw").settle()["explore"]
    assert (explore["verdict"], explore["lastWinnable"]) == ("lost", 2)
    table.game.new_deal(1)
    assert page.settle()["explore"]["verdict"] == "never"


def test_a_slow_verdict_blocks_no_click_and_never_shows_for_another_position(
    open_table, monkeypatch
):
    started, release, real = threading.Event(), threading.Event(), analysis.verdict

    def slow(*question):
        started.set()
        release.wait(60)
        return real(*question)

    monkeypatch.setattr(analysis, "verdict", slow)
    _, page = open_table(FORK, explore=True)
    page.send("poll")
    assert started.wait(60)
    assert page.send("play", "5C").board["place"] == 1
    release.set()
    assert page.settle()["explore"]["verdict"] == "lost"
    assert not any('"verdict": "winnable"' in update for update in page.received)


@pytest.mark.usefixtures("_with_and_without_threads")
def test_a_hint_shows_every_play_at_once_and_goes_with_the_next_move(open_table):
    _, page = open_table(FORK)
    assert page.send("hint").board["plays"] == ["5C", "3S"]
    hint = page.settle()["hint"]
    assert (hint["move"], hint["reason"]) == ("3S", golf.hint(FORK).reason)
    assert page.send("play", "3S").board["hint"] is None


def test_the_odds_meter_follows_the_game(open_table):
    _, page = open_table(FORK, show_odds=True)
    assert page.settle()["odds"] == {"win": 1, "exact": True}
    assert page.send("play", "5C").settle()["odds"] == {"win": 0, "exact": True}


def test_help_can_be_switched_off_for_a_class(open_table):
    table, page = open_table(FORK, allow_hints=False, allow_odds=False)
    page.send("play", "3S")
    for name in ("hint", "solution", "review"):
        assert "switched off" in page.send(name).message
    board = page.send("switch_on", "explore").send("switch_on", "show_odds").settle()
    assert [board[panel] for panel in ("hint", "explore", "odds", "review")] == [None] * 4
    assert table.game.undone == ()


@pytest.mark.usefixtures("_with_and_without_threads")
def test_a_solution_is_cued_from_here_on_a_copy(open_table):
    table, page = open_table(FORK, moves=["3S"])
    board = page.send("solution").settle()
    assert (board["place"], board["length"], table.replay) == (1, 3, True)
    page.send("redo").send("play", "draw")
    assert (table.moves, table.game.undone) == (["3S"], ())
    page.send("play_on")
    assert (table.moves, table.replay) == (["3S", "4S", "draw"], False)


def test_watch_opens_a_copy_at_the_start():
    game = finish(golf.Game(2))
    for played in (game, game.record):
        table = golf.watch(played)
        assert (table.moves, table.game.undone, table.replay) == ([], game.moves, True)
        assert game.state.is_over
    assert golf.watch(golf.solve(FORK)).game.undone == ("3S", "4S", "5C")
    with pytest.raises(golf.GolfError, match="watch needs moves"):
        golf.watch(FORK)


def test_new_deal_can_be_limited_to_winnable_deals(open_table, monkeypatch):
    numbers = iter([1, 2, 1, 3, 2])
    monkeypatch.setattr("golf_widget.session.dealing.random_deal_number", lambda: next(numbers))
    table, page = open_table(rules="hard", winnable_only=True)
    assert table.deal == 2
    table.deal = 7
    page.send("new_deal").settle()
    assert (table.deal, next(numbers, None)) == (2, None)


@pytest.mark.usefixtures("_with_and_without_threads")
def test_a_strategy_plays_the_same_game_at_the_table(open_table):
    table, page = open_table(2)
    expected = golf.play(strategies.random_play, 2).moves
    table.hand_to(strategies.random_play)
    page.queue([page.command("step") for _ in range(3)])
    assert page.settle()["player"] == "random_play"
    assert table.game.moves == expected[:3]
    assert table.step() == expected[3]
    table.finish()
    assert table.game.moves == expected
    assert page.send("take_back").board["player"] is None
    with pytest.raises(golf.GolfError, match="hand_to"):
        table.step()


def test_a_failing_strategy_is_named_on_the_table(open_table):
    def clumsy(view):
        return view.plays[9]

    table, page = open_table(2)
    table.hand_to(clumsy)
    page.send("step").settle()
    assert page.message.startswith("clumsy raised IndexError")
    assert table.moves == []


def test_a_review_stays_while_browsing_and_goes_when_the_line_changes(open_table):
    _, page = open_table(FORK, moves=["5C", "draw"])
    review = page.send("review").settle()["review"]
    assert [chance["win"] for chance in review["chances"]] == [1, 0, 0]
    assert (review["entries"][0]["place"], review["entries"][0]["better"]) == (0, "3S")
    assert page.send("look", 0).board["review"] == review | {"place": 0}
    assert page.send("play", "3S").board["review"]["entries"] == review["entries"]
    assert page.send("play_on").board["review"] is None


def test_the_experts_score_shows_once_a_hole_is_finished():
    table = golf.GolfWidget(golf.Round(1, "hard"))
    page = Page(table)
    assert page.settle()["expertScores"] is None
    finish(table.game)
    assert page.settle()["expertScores"] == {
        "scores": [golf.play(strategies.expert, 1, "hard").score]
    }
    assert page.board["round"]["scores"] == [table.game.score]
    table.close()
