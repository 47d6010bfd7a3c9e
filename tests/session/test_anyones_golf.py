"""Real games, house rules and deals to order, at the table."""

from itertools import count
from statistics import fmean

import pytest
from support.sessions import Player

import golf_widget as golf
from golf_widget.session import dealing

START = golf.deal(2)
RANKS = [card[0] for pile in (*START.columns, [START.top]) for card in pile]


def enter(player, ranks):
    for rank in ranks:
        player.do("rank", rank)
    return player


def test_a_real_game_is_entered_played_and_resumed(tmp_path):
    journal = tmp_path / "games.txt"
    player = enter(Player(5, journal).play("draw").do("follow"), RANKS[:-1])
    assert player.session.game.record == "golf1 easy 5 + end"
    assert "1 more card" in player.do("start_following").message
    assert enter(player, RANKS[-1]).board["entry"] == {"pile": 7, "isComplete": True}
    player.do("start_following").do("column", 4)
    assert player.board["ranks"]["3"] == 3
    assert "say which card" in player.play("draw").message
    player.do("rank", "5").do("undo").do("rank", "3")
    assert [card.rank for card in player.session.game.waste] == [2, 1, 3]
    assert player.board["spoken"].startswith("Drew 3")
    assert [len(game.moves) for game in golf.Journal(journal)] == [1, 2]

    later = Player(2, journal)
    assert later.offer == "your real game: easy, 2 moves"
    assert later.resume().session.game.states == player.session.game.states


def test_slips_in_entering_are_refused_or_put_right():
    player = enter(Player(5).do("follow"), "KKKK")
    assert "fifth King" in player.do("rank", "K").message
    enter(player, "23").do("undo").do("undo").do("rank", "9")
    assert [card[0] for card in player.board["columns"][0]] == list("KKKK9")
    assert "column 1 is full" in player.do("column", 0).do("rank", "4").message
    assert "entered first" in player.do("hint").message
    assert len(player.do("rules", "easy+6x6").do("rank", "4").board["columns"][0]) == 6
    assert player.do("back").board["columns"] == golf.deal(5).columns


def test_explore_and_solutions_show_no_made_up_stock():
    player = Player(5).do("load", START.to_board().split("\n", 1)[1])
    assert "no stock line" in player.message
    explore = player.do("switch_on", "explore").wait().board["explore"]
    assert list(explore) == ["error"]
    assert "not known" in explore["error"]
    assert "not known" in player.do("solution").wait().message


def test_a_card_named_in_a_side_line_stays_there_until_played_on():
    player = Player(golf.follow(START)).do("rank", "3").do("replay").do("redo").do("rank", "T")
    assert [card.rank for card in player.session.game.waste] == [2, 3]
    assert [card.rank for card in player.do("play_on").session.game.waste] == [2, 3, 10]


def test_load_says_what_it_took_as_gone():
    player = Player(5).do("load", golf.deal(1).to_board().replace(" 2C", ""))
    assert player.message.endswith("taken as gone: 2C.")


def test_house_rules_reach_rounds_and_the_journal(tmp_path):
    player = Player(2, tmp_path / "games.txt").do("rules", "classic+open+6x6")
    assert player.board["standing"] == "The waste is empty: any exposed card may go first."
    player.do("start_round", "1").do("column", 5).play("draw")
    assert golf.Journal(tmp_path / "games.txt")[-1].record == player.session.game.record
    assert player.session.game.record.startswith("golf1 classic+open+6x6 1 ")


def test_gentle_deals_have_better_odds_than_tough_ones(monkeypatch):
    monkeypatch.setattr(dealing, "random_deal_number", count(1).__next__)
    monkeypatch.setattr(dealing, "_SEARCH_SECONDS", 60)
    means = []
    for level in ("gentle", "fair", "tough"):
        player = Player(2).do("difficulty", level)
        starts = [player.do("new_deal").wait().session.game.start for _ in range(4)]
        assert all(golf.solve(start).winnable for start in starts)
        means.append(fmean(golf.odds(start).win for start in starts))
    assert means[0] > means[1] > means[2] + 0.1


def test_a_search_for_a_winnable_deal_ends(monkeypatch):
    monkeypatch.setattr(dealing, "_SEARCH_SECONDS", 0.01)
    with pytest.raises(golf.GolfError, match="too rare"):
        dealing.deal_to_order("hard+7x7", "gentle")
