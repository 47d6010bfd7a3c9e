import pickle
from xml.etree import ElementTree

import pytest
from support.games import HOUSE_RULES, finish

import golf_widget as golf
from golf_widget.engine.rules import LAYOUTS, Rules


def dealing_order(state):
    rows = [card for row in zip(*state.columns, strict=True) for card in row]
    return [*rows, *filter(None, [state.top]), *state.stock]


def test_the_layouts_within_the_limits():
    assert LAYOUTS == ((5, 7), (6, 6), (6, 7), (7, 5), (7, 6), (7, 7))


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Classic + 6×6 + OPEN", "classic+open+6x6"),
        ("hard+7x5", "hard"),
        (Rules("easy", open=True, columns=5, height=7), "easy+open+5x7"),
    ],
)
def test_rules_have_one_spelling_which_is_plain_text(typed, name):
    rules = golf.deal(1, typed).rules
    assert (type(rules), rules) == (str, name)
    assert Rules.of(name) == Rules.of(typed)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("easy+8x5", "8x5 is beyond the limit: .* 7 columns of 7 cards.* 5x7, 6x6"),
        ("easy+5x8", "7 columns of 7 cards"),
        ("easy+6x5", "fewer than 35 cards .* too many orders"),
        ("easy+0x0", "fewer than 35"),
        ("easy+wrap", "unknown or repeated option"),
        ("easy+", "unknown or repeated option"),
        ("easy+6x6+7x7", "unknown or repeated option"),
        ("open", "'open' is not a rule set"),
        (["easy"], "is not a rule set"),
    ],
)
def test_rules_beyond_the_limits_say_why(rules, cause):
    with pytest.raises(golf.GolfError, match=cause):
        golf.deal(1, rules)


@pytest.mark.parametrize("rules", HOUSE_RULES)
def test_a_number_is_the_same_shuffle_under_all_rules(rules):
    state, house = golf.deal(42, rules), Rules.of(rules)
    assert state.heights == (house.height,) * house.columns
    assert (state.top is None, state.stock_size) == (house.open, house.stock_size)
    assert dealing_order(state) == dealing_order(golf.deal(42))
    assert pickle.loads(pickle.dumps(state)) == state == eval(repr(state), {"State": golf.State})


def test_any_card_may_open_and_a_draw_gives_the_standard_start():
    game = golf.Game(2, "hard+open")
    assert game.state.moves == (*game.state.exposed, golf.DRAW)
    assert {run[0] for run in game.state.view.runs} == set(game.state.exposed)
    assert (game.waste, game.state.stock_size) == ((), 17)
    assert "waste empty" in str(game)
    game.draw()
    assert game.state.under("hard") == golf.deal(2, "hard")
    assert game.waste == (golf.deal(2).top,)


@pytest.mark.parametrize(
    ("start", "rules", "cause"),
    [
        ("easy+open", "easy", r'needs rules such as "easy\+open"'),
        ("easy+6x6", "easy", "column 1 has 6 cards"),
        ("easy", "easy+6x6", "7 columns"),
        ("easy", "easy+7x6", "the stock has 16 cards, but holds at most 9"),
    ],
)
def test_a_position_is_refused_by_rules_that_have_no_room_for_it(start, rules, cause):
    state = golf.deal(1, start)
    with pytest.raises(golf.GolfError, match=cause):
        golf.Game(state, rules)
    with pytest.raises(golf.ParseError):
        golf.parse(state.to_board(), rules)


def test_a_round_under_house_rules():
    round_ = golf.Round(1, "classic+open+6x6")
    finish(round_.game)
    round_.next_hole()
    copy = golf.Round.from_record(round_.record)
    assert (copy.scores, copy.game.state) == (round_.scores, golf.deal(2, "classic+open+6x6"))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_picture_holds_every_card_of_any_layout(layout):
    state = golf.deal(1, Rules("easy", True, *layout))
    svg = ElementTree.fromstring(state._repr_svg_())
    width, height = map(int, svg.get("viewBox").split()[2:])
    cards = [part.get("transform") for part in svg.findall("{*}g[@color]")]
    xs, ys = zip(*(map(int, at[len("translate(") : -1].split()) for at in cards), strict=True)
    assert (len(cards), len(set(xs)), len(set(ys))) == (state.cards_left, *layout)
    assert width - max(xs) == 120
    assert max(ys) + 280 < height


def test_fits_is_the_rule_that_the_game_plays_by():
    assert [golf.fits(1, 13, rules) for rules in golf.RULES] == [True, False, False]
    assert [golf.fits(12, 13, f"{rules}+6x6") for rules in golf.RULES] == [True, True, False]
    assert golf.fits(9, None, "hard+open")
    for arguments in [(0, 1), (1, 14), ("9S", 8), (None, 1), (True, 2), (1, 2, "soft")]:
        with pytest.raises(golf.GolfError, match="is not a r"):
            golf.fits(*arguments)
