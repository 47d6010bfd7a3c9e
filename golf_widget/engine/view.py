"""What a player may know."""

from __future__ import annotations

import random
from collections import Counter
from functools import cached_property
from typing import TYPE_CHECKING

from .cards import Card, as_move, in_deck_order
from .errors import GolfError, IllegalMoveError
from .position import Columns, Position
from .rules import FOLLOWERS

if TYPE_CHECKING:
    from .state import State

_UNSEEDED = random.Random()


class View(Position):
    """A position without the order of the stock. Get one from `state.view`.

    It holds no reference to the State or the deal it came from, so a strategy cannot peek.
    """

    unseen: tuple[Card, ...]
    """The cards in the stock, sorted: a player can work out which they are, not their order."""
    rng: random.Random
    """Use this for any random choice. It is seeded anew for each game that a strategy plays."""

    def __init__(
        self,
        columns: Columns,
        top: Card,
        unseen: tuple[Card, ...],
        rules: str,
        rng: random.Random | None = None,
    ) -> None:
        self._lay_out(columns, top, rules, len(unseen))
        vars(self).update(unseen=in_deck_order(unseen), rng=rng or _UNSEEDED)

    @property
    def unseen_counts(self) -> Counter[int]:
        """How many cards of each rank the stock holds."""
        return Counter(card.rank for card in self.unseen)

    def height(self, card: str) -> int:
        """How many cards are in this card's column."""
        return len(self._column_of(Card(card)))

    def beneath(self, card: str) -> Card | None:
        """The card that playing this one uncovers, or None if it is the last of its column."""
        card = Card(card)
        column = self._column_of(card)
        place = column.index(card)
        return column[place - 1] if place else None

    def after(self, *cards: str) -> View:
        """The view after playing one card, or several in a row: `view.after(*run)`."""
        followers, columns, top = FOLLOWERS[self.rules], list(self.columns), self.top
        for card in map(as_move, cards):
            if not isinstance(card, Card):
                raise GolfError(
                    "a view cannot know what a draw brings: "
                    "try view.after_drawing(card) for a card in view.unseen, or view.sample()"
                )
            for index, column in enumerate(columns):
                if column and column[-1] is card and card.rank in followers[top.rank]:
                    columns[index], top = column[:-1], card
                    break
            else:
                raise self._with_cards(tuple(columns), top)._refusal(card)
        return self._with_cards(tuple(columns), top)

    def after_drawing(self, card: str) -> View:
        """The view if the next draw turns up this unseen card."""
        card = Card(card)
        if self.is_won:
            raise self._refusal(card)
        if card not in self.unseen:
            raise IllegalMoveError(f"{card} cannot be drawn: it is not among the unseen cards")
        rest = tuple(other for other in self.unseen if other is not card)
        return View(self.columns, card, rest, self.rules, self.rng)

    @cached_property
    def runs(self) -> tuple[tuple[Card, ...], ...]:
        """The ways to keep playing cards until none fits, leftmost choices first.

        Of runs that start with the same card and end in the same position, only the first is
        listed: a long run can be put in thousands of orders that make no difference.
        """
        followers = FOLLOWERS[self.rules]
        # A layout is a number with a digit for each column: how many cards the run took from it.
        columns = [(10**place, list(cards)) for place, cards in enumerate(self.columns) if cards]
        runs: list[tuple[Card, ...]] = []
        tried: set[tuple[Card, int, Card]] = set()

        def extend(run: tuple[Card, ...], layout: int, top: Card) -> None:
            wanted, is_finished = followers[top.rank], bool(run)
            for digit, cards in columns:
                if cards and cards[-1].rank in wanted:
                    card, is_finished = cards.pop(), False
                    if (position := (run[0] if run else card, layout, card)) not in tried:
                        tried.add(position)
                        extend((*run, card), layout + digit, card)
                    cards.append(card)
            if is_finished:
                runs.append(run)

        extend((), 0, self.top)
        return tuple(runs)

    def sample(self, rng: random.Random | None = None) -> State:
        """A full State that agrees with this view: the unseen cards in a random order."""
        from .state import State

        stock = (rng or self.rng).sample(self.unseen, len(self.unseen))
        return State._trusted(self.columns, self.top, tuple(stock), self.rules)

    def with_rng(self, rng: random.Random) -> View:
        """The same view, with `rng` as its source of random choices."""
        return View(*self._key(), rng)

    def _with_cards(self, columns: Columns, top: Card) -> View:
        """Strategies make these by the thousand, so the unseen cards are not sorted again."""
        view = object.__new__(View)
        view._lay_out(columns, top, self.rules, self.stock_size)
        vars(view).update(unseen=self.unseen, rng=self.rng)
        return view

    def _column_of(self, card: Card) -> tuple[Card, ...]:
        for column in self.columns:
            if card in column:
                return column
        raise GolfError(f"{card} is not in the columns")

    def _key(self) -> tuple[Columns, Card, tuple[Card, ...], str]:
        return self.columns, self.top, self.unseen, self.rules

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[type[View], tuple[object, ...]]:
        return View, (*self._key(), None if self.rng is _UNSEEDED else self.rng)

    def __repr__(self) -> str:
        columns, unseen = [" ".join(column) for column in self.columns], " ".join(self.unseen)
        return f"<View {columns}, top={self.top!r}, unseen={unseen!r}, rules={self.rules!r}>"
