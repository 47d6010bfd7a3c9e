"""Games for property tests."""

from hypothesis import strategies as st

import golf_widget as golf
from golf_widget.engine.rules import EVERY_RULES

HOUSE_RULES = [rules for rules in EVERY_RULES if rules not in golf.RULES]


@st.composite
def games(draw, rules=golf.RULES):
    """A numbered deal after any number of random legal moves."""
    number = draw(st.integers(1, 40_000) | st.integers(1, 10**20))
    game = golf.Game(number, draw(st.sampled_from(rules)))
    rng = draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(0, 51))):
        if game.state.is_over:
            break
        game.play(rng.choice(game.state.plays * 4 + game.state.moves))
    return game


def finish(game):
    """Play the leftmost card that fits, or else draw, to the end."""
    while not game.state.is_over:
        game.play(game.state.moves[0])
    return game
