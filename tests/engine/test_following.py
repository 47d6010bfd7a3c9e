"""Games played elsewhere, and boards that must not be taken for another game."""

import pickle
import warnings

import pytest
from hypothesis import given
from support.games import HOUSE_RULES, games

import golf_widget as golf

START = golf.deal(2)
BOARD = START.to_board().split("\n", 1)[1]
RANKS_ONLY = "Waste: 2\n" + "\n".join(
    " ".join(card[0].replace("T", "10").lower() for card in column) for column in START.columns
)


def ranks(view):
    return [[card.rank for card in pile] for pile in (*view.columns, [view.top], view.unseen)]


def test_a_board_without_a_stock_gets_the_advice_of_the_deal_that_it_is():
    game = golf.follow(BOARD)
    assert game.state.view == START.view
    assert golf.hint(game).move == "AH"
    assert golf.odds(game).win == pytest.approx(0.88, abs=0.02)


@given(games([*golf.RULES, *HOUSE_RULES]))
def test_following_any_game_gives_the_same_views_and_survives_storing(real):
    game = golf.follow(real.start.to_board().split("\n", 1)[1], real.rules)
    for move, state in zip(real.moves, real.states[1:], strict=True):
        game.draw(state.top) if move is golf.DRAW else game.play(move)
    assert [state.view for state in game.states] == [state.view for state in real.states]
    for copy in (golf.Game.from_record(game.record), pickle.loads(pickle.dumps(game))):
        assert copy.states == game.states
    if not real.state.is_won:
        assert golf.follow(game.state.to_board(), real.rules).state.view == real.state.view


def test_ranks_alone_are_enough():
    game = golf.follow(RANKS_ONLY)
    assert ranks(game.state.view) == ranks(START.view)
    game.draw("3C")  # a suit that was made up for a card in the columns
    game.play(game.state.plays[0])
    game.draw(10)
    game.play("9")
    assert [card.rank for card in game.waste] == [2, 3, 4, 10, 9]
    with pytest.raises(golf.IllegalMoveError, match="'3' cannot be played: none is exposed"):
        game.play("3")


@pytest.mark.parametrize(
    ("card", "cause"),
    [
        (None, "say which card came"),
        ("AH", "AH cannot have come: it has been seen"),
        ("6", "a 6 cannot have come: all four"),
        ("3X", "not a card"),
    ],
)
def test_a_draw_that_cannot_be_changes_nothing(card, cause):
    game = golf.follow(BOARD)
    before = game.record
    with pytest.raises(golf.GolfError, match=cause):
        game.draw(card)
    assert game.record == before


def test_an_ordinary_game_is_not_told_what_came():
    with pytest.raises(golf.GolfError, match=r"only a game from golf\.follow"):
        golf.Game(2).draw("3S")


def test_a_wrong_card_can_be_taken_back():
    game = golf.follow(BOARD)
    game.draw("3S")
    game.draw("TS")
    game.restart()
    game.redo()
    assert game.state.top == "3S"
    game.undo()
    game.draw("TS")
    assert (game.waste, game.state.stock_size) == (("2S", "TS"), 15)
    with pytest.raises(golf.GolfError, match="say which card came"):
        game.draw()


def test_what_needs_the_order_says_so_until_it_is_known():
    game = golf.follow(BOARD)
    for card in START.stock[:-1]:
        with pytest.raises(golf.GolfError, match="stock is not known"):
            golf.solve(game)
        game.draw(card)
    assert golf.solve(game.start).score == golf.solve(START).score


def test_a_review_makes_no_claim_about_an_order_that_it_does_not_know():
    real = golf.Game(2)
    real.play(*golf.solve(START).moves[:36])
    game = golf.follow(real)
    game.draw(real.state.stock[0])
    review = golf.review(game)
    assert (review.lost_after, len(review.moves)) == (None, 1)
    assert "not known" in review.verdict


def test_a_game_under_way_needs_the_cards_gone():
    state = START.after("AH").after("draw")
    board = state.to_board().split("\n", 1)[1]
    with pytest.raises(golf.ParseError, match=r"line 1: 1 more card must be given.*gone"):
        golf.follow(board)
    assert golf.follow(f"Stock: 15\n{board}", gone="2S AH").state.view == state.view
    with pytest.raises(golf.ParseError, match="line 1: the stock cannot hold 15, since 16"):
        golf.follow(f"Stock: 15\n{board}", gone="AH")
    assert golf.follow(board, gone="2S AH").state.view == state.view
    assert golf.follow(board.replace(": 3S", ": 2S AH 3S")).state.view == state.view


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (RANKS_ONLY.replace("q 5", "6 5"), "line 8: that is a fifth 6"),
        (BOARD.replace("QD", "QC"), "line 3: QC is given twice"),
        (BOARD.replace("QD", "QX"), "line 2: 'QX' is not a card"),
    ],
)
def test_a_slip_in_a_board_to_follow_is_named(board, cause):
    with pytest.raises(golf.ParseError, match=cause):
        golf.follow(board)


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (BOARD, r"golf\.follow"),
        (RANKS_ONLY, r"golf\.follow"),
        (f"Talon: ?\n{BOARD}", r"golf\.follow"),
        (f"K 6 8 7 10\n{RANKS_ONLY}", 'line 1: expected "Talon:"'),
        (f"Draw pile: {'-'.join(START.stock)}\n{BOARD}", 'line 1: expected "Talon:"'),
        (START.to_board()[:122], "line 6: column 4 is short"),
    ],
)
def test_nothing_is_taken_for_another_game(board, cause):
    with pytest.raises(golf.ParseError, match=cause):
        golf.parse(board)


def test_a_board_says_which_cards_it_took_as_gone():
    with pytest.warns(UserWarning, match="lacks 1 card, taken as gone: 2C$"):
        golf.parse(golf.deal(1).to_board().replace(" 2C", ""))
    with pytest.warns(UserWarning, match="lacks 36 cards.*follow the game"):
        golf.parse("\n".join(BOARD.splitlines()[:4]))
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert golf.parse(golf.course.deals.PUZZLE.to_board()) == golf.course.deals.PUZZLE
        assert golf.parse("Waste: 6C\n9S 8H\n7D") == golf.State(["9S 8H", "7D"], "6C")
