import gc
import pickle
import random
import traceback
from functools import partial

import pytest

import golf_widget as golf
from golf_widget.strategies import ceiling, leftmost, look_ahead, random_play
from golf_widget.strategies.runner import game_rng, strategy_name, take_turn


def test_play_finishes_a_game_under_the_rules_asked_for():
    game = golf.play(leftmost, 7, "hard")
    assert (game.deal, game.rules, game.state.is_over) == (7, "hard", True)
    assert golf.play(leftmost, golf.deal(7, "hard")).moves == game.moves


def test_a_move_may_be_text():
    assert golf.play(lambda view: leftmost(view).lower(), 3).moves == golf.play(leftmost, 3).moves


def test_the_seed_alone_decides_random_choices():
    first, again, other = (golf.play(random_play, 1, seed=seed).moves for seed in (0, 0, 1))
    assert first == again != other


def test_the_generator_says_nothing_about_the_stock():
    state = golf.deal(1)
    twin = golf.State(state.columns, state.top, state.stock[::-1])
    assert game_rng(state).getstate() == game_rng(twin).getstate()
    assert game_rng(state).getstate() != game_rng(golf.deal(2)).getstate()


def test_a_view_holds_neither_the_state_nor_the_stock():
    state, views = golf.deal(1), []
    take_turn(lambda view: views.append(view) or "draw", state, random.Random())
    held = [*vars(views[0]).values(), *gc.get_referents(views[0])]
    assert not any(isinstance(each, golf.State) or each == state.stock for each in held)


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        (None, "returned nothing"),
        ("KH", "returned 'KH', but KH cannot be played: it is covered by AS"),
        ("4H", "4H cannot go on TH"),
        (("4H",), "must return one move"),
        (3, "3 is not a move"),
    ],
)
def test_a_bad_answer_names_strategy_deal_and_position(answer, complaint):
    def stubborn(view):
        return answer

    with pytest.raises(golf.StrategyError, match=complaint) as caught:
        golf.play(stubborn, 1)
    assert str(caught.value).startswith("stubborn ")
    assert "deal 1 under easy rules" in str(caught.value)
    assert str(golf.deal(1)) in str(caught.value)
    assert pickle.loads(pickle.dumps(caught.value)).state == golf.deal(1)


def test_drawing_from_an_empty_stock():
    with pytest.raises(golf.StrategyError, match="the stock is empty"):
        take_turn(lambda view: golf.DRAW, golf.State(["9S"], "8H"), random.Random())


def test_an_error_keeps_its_traceback():
    def careless(view):
        return view.plays[99]

    with pytest.raises(golf.StrategyError, match="careless raised IndexError") as caught:
        golf.play(careless, 1)
    assert "view.plays[99]" in "".join(traceback.format_exception(caught.value.__cause__))


def test_the_ceiling_can_be_asked_one_move_at_a_time():
    state = golf.deal(2)
    while not state.is_over:
        state = state.after(take_turn(ceiling, state, random.Random()).move)
    assert state.score == -7


def test_names():
    assert strategy_name(lambda view: "draw") == "lambda"
    assert strategy_name(partial(look_ahead, samples=3)) == "look_ahead(samples=3)"
    assert strategy_name(ceiling) == "ceiling (sees the stock)"


def test_refusals():
    with pytest.raises(golf.GolfError, match="is not a strategy"):
        golf.play("leftmost", 1)
    with pytest.raises(golf.GolfError, match="is not a seed"):
        golf.play(leftmost, 1, seed=0.5)
