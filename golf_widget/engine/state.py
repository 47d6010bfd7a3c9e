"""A whole position, with the order of the stock."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from itertools import chain

from .cards import DRAW, Card, as_move
from .errors import GolfError, quoted
from .position import COLUMN_HEIGHT, COLUMNS, STOCK_SIZE, Columns, Position
from .rules import rules_name
from .view import View


class State(Position):
    """One moment of a game. It never changes: `after` returns the next one.

    `golf.deal` and `golf.parse` make most states. To set one up by hand, give each column and
    the stock as cards or as text: `State(["9S 8H", "7D"], top="6C", stock="KD 2S")`.
    """

    stock: tuple[Card, ...]
    """The face-down cards, next card first."""

    def __init__(
        self,
        columns: Iterable[Iterable[str]],
        top: str,
        stock: Iterable[str] = (),
        rules: str = "easy",
    ) -> None:
        if isinstance(columns, str) or not isinstance(columns, Iterable):
            raise GolfError(f'give the columns as a list like ["9S 8H", "7D"]: {quoted(columns)}')
        piles, top, stock = tuple(map(_pile, columns)), Card(top), _pile(stock)
        _check_possible(piles, top, stock)
        piles += ((),) * (COLUMNS - len(piles))
        self._lay_out(piles, top, rules_name(rules), len(stock))
        vars(self)["stock"] = stock

    @classmethod
    def _trusted(cls, columns: Columns, top: Card, stock: tuple[Card, ...], rules: str) -> State:
        """Skip the checks, for cards that came from a position that passed them."""
        state = object.__new__(cls)
        state._lay_out(columns, top, rules, len(stock))
        vars(state)["stock"] = stock
        return state

    def after(self, move: str) -> State:
        """The position after a move: a Card, DRAW, or text such as "9S" or "draw"."""
        if isinstance(move, Card):
            return self._trusted(self._columns_after(move), move, self.stock, self.rules)
        if move is not DRAW:
            return self.after(as_move(move))
        if not self.stock or self.is_won:
            raise self._refusal(DRAW)
        return self._trusted(self.columns, self.stock[0], self.stock[1:], self.rules)

    @property
    def view(self) -> View:
        """What a player may know: all of this but the order of the stock."""
        return View(self.columns, self.top, self.stock, self.rules)

    def to_board(self) -> str:
        """The position as black-hole-solve reads it. The text does not name the rules."""
        lines = [f"Talon: {' '.join(self.stock)}", f"Foundations: {self.top}"]
        return "\n".join([*lines, *map(" ".join, self.columns), ""])

    def _key(self) -> tuple[Columns, Card, tuple[Card, ...], str]:
        return self.columns, self.top, self.stock, self.rules

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[type[State], tuple[object, ...]]:
        return State, self._key()

    def __repr__(self) -> str:
        columns, stock = [" ".join(column) for column in self.columns], " ".join(self.stock)
        return f"State({columns}, top={self.top!r}, stock={stock!r}, rules={self.rules!r})"


def _pile(cards: Iterable[str]) -> tuple[Card, ...]:
    if not isinstance(cards, Iterable):
        raise GolfError(f'{quoted(cards)} is not a pile of cards: write one like "9S 8H"')
    return tuple(map(Card, cards.split() if isinstance(cards, str) else cards))


def _check_possible(columns: Columns, top: Card, stock: tuple[Card, ...]) -> None:
    if len(columns) > COLUMNS:
        raise GolfError(f"there are {len(columns)} columns, but Golf has {COLUMNS}")
    for number, column in enumerate(columns, 1):
        if len(column) > COLUMN_HEIGHT:
            raise GolfError(
                f"column {number} has {len(column)} cards, but holds at most {COLUMN_HEIGHT}"
            )
    if len(stock) > STOCK_SIZE:
        raise GolfError(f"the stock has {len(stock)} cards, but holds at most {STOCK_SIZE}")
    card, copies = Counter(chain([top], stock, *columns)).most_common(1)[0]
    if copies > 1:
        raise GolfError(f"{card} appears {copies} times, but the deck has one")


def require_state(value: object, function: str) -> State:
    """Let `function` refuse anything but a State, and say how to get one."""
    if isinstance(value, State):
        return value
    raise GolfError(
        f"{function} needs a State, such as golf.deal(42) or game.state, "
        f"but got {type(value).__name__}"
    )
