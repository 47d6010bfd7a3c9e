"""The widget: traits on one side, a Game on the other."""

from __future__ import annotations

from importlib.resources import files
from typing import Any

from anywidget import AnyWidget
from traitlets import Any as AnyTrait
from traitlets import Bool, Dict, Unicode, observe, validate

from ..engine.cards import Move
from ..engine.errors import GolfError
from ..engine.game import TABLE_LOCK, Game, with_moves
from ..engine.round import Round
from ..engine.rules import rules_name
from ..engine.state import State
from ..strategies.runner import Strategy
from .analysis import winnable_deal
from .board import deck, snapshot
from .commands import PAGE_OPTIONS, Commands
from .inbox import Inbox
from .pacing import Pacer
from .scene import Scene
from .traits import Checked, RefusedError, deal_to_json, move_list, optional_deal, plain_json

_STATIC = files(__package__) / "static"
_GAME_TRAITS = ("deal", "rules", "moves")
_LIVE_TRAITS = (*_GAME_TRAITS, "_board")
_OPTIONS = (*PAGE_OPTIONS, "allow_hints", "allow_odds")

# Every game on a table shares one lock. With one each, two linked tables could deadlock.
_LOCK = TABLE_LOCK
_PACER = Pacer()


class GolfWidget(AnyWidget):
    """A table to play Golf on.

    `deal` is a deal number, a State, a Game or a Round; by default, a random numbered deal.
    Any trait can be given as a keyword: `GolfWidget(42, "hard", allow_hints=False)`.
    """

    deal = Checked(optional_deal, None).tag(sync=True, to_json=deal_to_json)
    rules = Checked(rules_name, "easy").tag(sync=True)
    moves = Checked[list[Move]](move_list, []).tag(sync=True, to_json=plain_json)

    explore = Bool(False, help="Turn the stock face up and mark each move with its best score.")
    show_odds = Bool(False, help="Show the chance to win, with the stock's order hidden.")
    replay = Bool(False, help="Show the replay controls.")
    winnable_only = Bool(False, help="Make New deal skip deals that cannot be won.")
    four_colour = Bool(False, help="Give each suit its own colour.")
    allow_hints = Bool(True, help="Offer hints, explore mode and solutions.")
    allow_odds = Bool(True, help="Offer the odds meter and the game review.")

    # As plain text rather than paths, which anywidget would watch, keeping closed tables alive.
    _esm = Unicode((_STATIC / "table.js").read_text("utf-8")).tag(sync=True)
    _css = Unicode((_STATIC / "table.css").read_text("utf-8")).tag(sync=True)
    _deck = Dict(deck()).tag(sync=True, to_json=plain_json)
    _board = Dict().tag(sync=True, to_json=plain_json)
    _commands = AnyTrait(()).tag(sync=True, echo_update=False)

    _scene: Scene

    def __init__(
        self,
        deal: int | State | Game | Round | None = None,
        rules: str | None = None,
        **traits: Any,
    ) -> None:
        for name in traits.keys() - self.trait_names():
            raise GolfError(f"a table has no {name!r}: its options are {', '.join(_OPTIONS)}")
        if isinstance(deal, Game | Round) and rules and rules_name(rules) != deal.rules:
            raise GolfError(f"that {type(deal).__name__} is under {deal.rules} rules, not {rules}")
        if deal is None and traits.get("winnable_only"):
            deal = winnable_deal(rules or "easy")
        played = deal if isinstance(deal, Game | Round) else Game(deal, rules)
        moves = traits.pop("moves", None)
        self._inbox = Inbox()
        self._is_behind = False
        self._polls = 0
        self._mirrored: tuple[object, ...] | None = None
        self._scene = Scene(self, played, _LOCK, self._game_changed)
        try:
            super().__init__(**traits)
            self._game_changed()
            if moves is not None:
                self.moves = moves
        except BaseException:
            self.close()
            raise

    @property
    def game(self) -> Game:
        """The live game: its moves show at once. Assign another Game to show that instead."""
        return self._scene.game

    @game.setter
    def game(self, game: Game) -> None:
        if not isinstance(game, Game):
            raise GolfError(f"table.game must be a Game, not {type(game).__name__}")
        self._scene.show(game)

    @property
    def round(self) -> Round | None:
        """The round being played, if any. Assign a Round to start it, or None to leave it."""
        return self._scene.round

    @round.setter
    def round(self, round_: Round | None) -> None:
        if not isinstance(round_, Round | None):
            raise GolfError(f"table.round must be a Round or None, not {type(round_).__name__}")
        if round_ or self.round:
            self._scene.show(round_ or self.game.copy())

    def hand_to(self, strategy: Strategy) -> None:
        """Seat a strategy at the table. It moves on Step, `step()` or `finish()`."""
        with _LOCK:
            self._scene.seat(strategy)
            self._redraw()

    def take_back(self) -> None:
        """Send the strategy away, leaving the game where it is."""
        with _LOCK:
            self._scene.player = None
            self._redraw()

    def step(self) -> Move:
        """Let the seated strategy make one move, and return it."""
        move = self._scene.strategy_move()()
        self.game.play(move)
        return move

    def finish(self) -> None:
        """Let the seated strategy play to the end of the game."""
        while not self.game.state.is_over:
            self.step()

    def close(self) -> None:
        """Remove the table from the page. Its game can still be used."""
        if hasattr(self, "_scene"):
            self._scene.close()
        if layout := self._trait_values.get("layout"):
            layout.close()
        super().close()

    # From traits to the game

    @validate("deal", "rules", "moves")
    def _check_traits(self, proposal: dict[str, Any]) -> object:
        try:
            self._game_for({proposal["trait"].name: proposal["value"]})
        except GolfError as error:
            raise RefusedError(str(error)) from None
        return proposal["value"]

    @observe(*_GAME_TRAITS)
    def _follow_traits(self, _change: object) -> None:
        with _LOCK:
            if game := self._game_for({}):
                self.game.become(game)

    def _game_for(self, proposed: dict[str, Any]) -> Game | None:
        """The game that the traits ask for, or None if they only mirror the one being played."""
        deal, rules, moves = (proposed.get(name, getattr(self, name)) for name in _GAME_TRAITS)
        if self._mirrored in (None, (deal, rules, moves)):
            return None
        if (deal, rules) == (self.game.deal, self.game.rules):
            game = self.game.copy()
        elif self.round:
            raise GolfError("a round has its own deals and rules: set table.round = None first")
        elif deal is None and self.game.deal:
            raise GolfError("None is not a deal number: give a whole number from 1 up")
        else:
            game = Game(deal or self.game.start, rules)
            if moves == list(self.game.moves):
                return game
        return with_moves(game, moves)

    # From the game to traits and the page

    def _game_changed(self) -> None:
        game = self.game
        self._mirrored = (game.deal, game.rules, list(game.moves))
        with self.hold_trait_notifications():  # observers run last, and see all three changed
            self.deal, self.rules, self.moves = self._mirrored
            self._redraw()

    @observe(*_OPTIONS)
    def _option_changed(self, _change: object) -> None:
        with _LOCK:
            self._redraw()

    def _redraw(self, *, asked: bool = False) -> None:
        if self.comm is None:
            return
        was_behind, self._is_behind = self._is_behind, not (asked or _PACER.take())
        board = snapshot(self._scene)
        board["acknowledged"] = dict(self._inbox.acknowledged)
        board["waiting"] |= self._is_behind  # makes the page ask again
        board["polls"] = self._polls  # so that every poll gets an answer
        if board != self._board:
            self._board = board
            if not (was_behind and self._is_behind):
                super().send_state(_LIVE_TRAITS)

    def send_state(self, key: Any = None) -> None:
        if key not in _LIVE_TRAITS:  # those travel together, from _redraw
            super().send_state(key)

    # From the page

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take commands, and the three public traits for `jslink`. Nothing else is the page's."""
        with _LOCK:
            if "_commands" in sync_data:
                with self._lock_property(_commands=sync_data["_commands"]):
                    self._commands = sync_data["_commands"]
                for command in self._inbox.new_commands(self._commands):
                    with self._scene.showing_errors():
                        Commands(self, self._scene).run(command)
            else:
                for name in filter(sync_data.__contains__, _GAME_TRAITS):
                    with self._scene.showing_errors():
                        setattr(self, name, sync_data[name])
            self._redraw(asked=True)

    def _handle_custom_msg(self, content: object, buffers: object) -> None:
        if content != {"type": "poll"}:
            super()._handle_custom_msg(content, buffers)
            return
        with _LOCK:
            self._polls += 1
            with self._scene.showing_errors():
                self._scene.catch_up()
            self._redraw(asked=True)

    def __repr__(self) -> str:
        return str(self.game)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """The live table, with a picture for wherever widgets cannot run."""
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return data | self.game._repr_mimebundle_(), metadata


def watch(played: object, **traits: Any) -> GolfWidget:
    """A table that replays a Game, a record, a Solution, a Review or a disagreement.

    It works on a copy, so taking over leaves the original as it was.
    """
    if isinstance(played, str | Game):
        game = Game.from_record(played) if isinstance(played, str) else played.copy()
        game.restart()
    elif to_game := getattr(played, "to_game", None):
        game = to_game()
    else:
        raise GolfError(
            "watch needs moves to show, such as a Game, its record or golf.solve(state), "
            f"but got {type(played).__name__}"
        )
    return GolfWidget(game, **{"replay": True, **traits})
