"""What is going on at one table, beyond the game's own history."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any

from ..engine.cards import Move
from ..engine.errors import GolfError
from ..engine.game import Game
from ..engine.round import Round
from ..strategies.runner import Strategy, choose, game_rng, require_strategy
from .analysis import Analyst
from .background import Job, Worker, describe
from .narration import narrate

if TYPE_CHECKING:
    from .table import GolfWidget


@dataclass
class Message:
    text: str
    tone: str = "note"  # or "refusal"
    shake: str | None = None  # the move that was refused


@dataclass
class Player:
    strategy: Strategy
    rng: Random
    steps_owed: int = 0


@dataclass
class _Errand:
    job: Job
    then: Callable[[Any], None]


class Scene:
    game: Game
    round: Round | None

    def __init__(
        self,
        table: GolfWidget,
        played: Game | Round,
        lock: threading.RLock,
        on_change: Callable[[], None],
    ) -> None:
        self.table = table
        self._lock = lock
        self._on_change = on_change
        self.analyst = Analyst()
        self.errand_worker = Worker()
        self.errand: _Errand | None = None
        self.player: Player | None = None
        self.message: Message | None = None
        self.message_count = 0
        self.spoken = ""
        self.wants_hint = False
        self.wants_record = False
        self.reviewed: Game | None = None
        self.left_round: Round | None = None
        self.deal_count = 0  # commands name it, so that one meant for an earlier deal is refused
        self._attach(played)
        self._before = self.game.states

    def show(self, played: Game | Round) -> None:
        with self._lock:
            self._stop_listening()
            self.left_round = self.round or self.left_round
            self._attach(played)
            self._game_changed()

    def close(self) -> None:
        with self._lock:
            self._stop_listening()
            self.errand_worker.drop()
            self.analyst.close()

    def say(self, text: str, tone: str = "note", shake: str | None = None) -> None:
        self.message = Message(text, tone, shake)
        self.message_count += 1

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        """An exception in a handler never reaches the notebook, so put it on the table."""
        try:
            yield
        except Exception as error:
            self.say(describe(error), "refusal")

    def seat(self, strategy: Strategy) -> None:
        require_strategy(strategy)
        self.player = Player(strategy, game_rng(self.game.start))

    def strategy_move(self) -> Callable[[], Move]:
        """The call that asks the seated strategy about the present position."""
        if self.player is None:
            raise GolfError("no strategy is at the table: call table.hand_to(strategy) first")
        player, game = self.player, self.game
        return partial(choose, player.strategy, game.state, player.rng, game.deal)

    def start_errand(self, note: str, work: Callable[[], Any], then: Callable[[Any], None]) -> None:
        """Do slow `work` in the background, and `then` act on it unless the game has moved on."""
        self.errand = _Errand(self.errand_worker.ask(object(), lambda _: work()), then)
        if note:
            self.say(note)

    def catch_up(self) -> None:
        """Act on whatever has finished since the page last asked."""
        self.analyst.catch_up()
        self.errand_worker.catch_up()
        if self.errand and self.errand.job.done:
            errand, self.errand = self.errand, None
            if errand.job.error is None:
                errand.then(errand.job.answer)
            else:
                self._stop_player()
                self.say(errand.job.error, "refusal")

    def _stop_player(self) -> None:
        if self.player:
            self.player.steps_owed = 0

    def _attach(self, played: Game | Round) -> None:
        self.round = played if isinstance(played, Round) else None
        self.game = played.game if isinstance(played, Round) else played
        self._stop_listening = self.game.listen(self._game_changed)

    def _game_changed(self) -> None:
        game = self.game
        if game.start != self._before[0]:
            self.deal_count += 1
            self.wants_record = False
            if self.player:
                self.seat(self.player.strategy)
        if self.reviewed and _whole_line(self.reviewed) != _whole_line(game):
            self.reviewed = None
        self.spoken = narrate(self._before, game)
        self._before = game.states
        self.message = self.errand = None
        self.wants_hint = False
        self._stop_player()
        self._on_change()


def _whole_line(game: Game) -> tuple[object, ...]:
    return game.start, *game.moves, *game.undone
