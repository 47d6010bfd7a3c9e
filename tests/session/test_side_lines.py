import pytest
from support.sessions import LOSS, LOST_MOVES, Player

import golf_widget as golf
from golf_widget.session.opening import to_watch

# Playing 5C first strands the 3S; the other way round wins.
FORK = golf.State(["5C", "4S 3S"], "4D", "KH", "classic")


def test_a_hole_keeps_its_score_through_a_replay_and_a_solution():
    player = Player(golf.Round(1)).play(*LOST_MOVES).do("replay").do("seek", 10)
    assert (player.board["place"], player.board["round"]["scores"]) == (10, (16,))
    player.do("solution").wait().do("seek", player.board["length"]).do("next_hole")
    assert (player.board["replay"], player.board["deal"]) == (None, "2")
    assert player.session.round.games[0].record == LOSS


def test_the_game_and_its_review_outlast_a_solution_and_a_better_move():
    player = Player(golf.Game(FORK)).play("5C", "draw").do("review").wait()
    entries = player.board["review"]["entries"]
    player.do("look", entries[0]["place"]).play(entries[0]["better"])
    assert player.board["replay"] == {"title": "Trying other moves", "isSideLine": True}
    assert "place" not in player.board["review"]
    player.do("solution").wait().do("redo").do("review").wait().do("back")
    assert (player.board["review"]["entries"], player.board["review"]["place"]) == (entries, 2)
    assert player.session.game.moves == ("5C", "draw")


def test_the_solution_of_a_lost_game_shows_how_the_deal_could_be_won():
    player = Player(1).play(*LOST_MOVES).do("solution").wait()
    assert "the best line wins" in player.message
    board = player.do("seek", player.board["length"]).board
    assert (board["ending"], board["deal"]) == ("won", "1")


def test_playing_on_makes_the_side_line_the_players_without_the_moves_to_come():
    player = Player(golf.Game(FORK)).do("solution").wait().do("redo").do("play_on")
    assert (player.session.game.moves, player.session.game.undone) == (("3S",), ())
    assert player.board["replay"] is None


def test_python_may_move_during_a_side_line():
    player = Player(2).play("AH").do("replay")
    player.session.game.draw()
    assert (player.board["replay"], player.board["place"]) == (None, 2)


@pytest.mark.parametrize(
    ("played", "whose"),
    [
        (lambda: golf.solve(golf.deal(2)), "the solver’s game"),
        (lambda: golf.play(golf.strategies.leftmost, 2), "leftmost’s game"),
        (lambda: golf.compare([golf.strategies.leftmost], [2]).game(0), "leftmost’s game"),
        (lambda: "golf1 easy 2 AH end", "a recorded game"),
    ],
)
def test_a_replay_says_whose_game_it_is_and_keeps_its_number(played, whose):
    player = Player(to_watch(played()))
    player.session.set_option("replay", True)
    assert (player.board["replay"]["title"], player.board["deal"]) == (f"A replay of {whose}", "2")
