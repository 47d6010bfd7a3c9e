"""What each command from the page does. js/src/protocol.ts lists the same commands."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from ..engine.cards import Move, as_move
from ..engine.deals import deal_number
from ..engine.errors import GolfError, ParseError
from ..engine.position import COLUMNS
from ..engine.reading import read_any
from ..engine.round import Round
from ..solver.solve import Solution, solve
from .analysis import winnable_deal
from .inbox import Command
from .narration import signed
from .scene import Scene

if TYPE_CHECKING:
    from .table import GolfWidget

PAGE_OPTIONS = ("explore", "show_odds", "replay", "winnable_only", "four_colour")

# Each command's name, and the type of its "value".
_ABOUT_THIS_DEAL: dict[str, type[Any]] = {
    "play": str,
    "column": int,
    "seek": int,
    **dict.fromkeys(("undo", "redo", "restart", "hint", "solution", "step"), type(None)),
    **dict.fromkeys(("review", "next_hole", "show_record"), type(None)),
}
_ANY_TIME: dict[str, type[Any]] = {
    **dict.fromkeys(("deal", "rules", "load", "start_round", "switch_on", "switch_off"), str),
    **dict.fromkeys(("new_deal", "leave_round", "close_review", "take_back"), type(None)),
}


class Commands:
    def __init__(self, table: GolfWidget, scene: Scene) -> None:
        self._table, self._scene, self._game = table, scene, scene.game

    def run(self, command: Command) -> None:
        """Carry out a well-formed command, and ignore any other."""
        name, value, deal_count = command.get("name"), command.get("value"), command.get("deal")
        if not isinstance(name, str) or type(deal_count) is not int:
            return
        if type(value) is not (_ABOUT_THIS_DEAL | _ANY_TIME).get(name):
            return
        if name in _ABOUT_THIS_DEAL and deal_count != self._scene.deal_count:
            raise GolfError("that move was meant for the previous deal")
        getattr(self, name)(*(() if value is None else (value,)))

    def play(self, text: str) -> None:
        try:
            move = as_move(text)
        except ParseError:
            return
        try:
            self._game.state.after(move)
        except GolfError as error:
            self._scene.say(str(error), "refusal", shake=move)
            return
        self._table.replay = False  # making a move is taking over
        self._game.play(move)

    def column(self, index: int) -> None:
        """Keys name a column, so that "1 1" plays two cards however fast it is typed."""
        if index not in range(COLUMNS):
            return
        if not (column := self._game.state.columns[index]):
            raise GolfError(f"column {index + 1} is empty")
        self.play(column[-1])

    def undo(self) -> None:
        self._game.undo()

    def redo(self) -> None:
        self._game.redo()

    def restart(self) -> None:
        self._game.restart()

    def seek(self, move_count: int) -> None:
        self._game.seek(move_count)

    def deal(self, text: str) -> None:
        self._deal(deal_number(text.strip().removeprefix("#")))

    def rules(self, name: str) -> None:
        self._table.rules = name

    def new_deal(self) -> None:
        if self._table.winnable_only and not self._scene.round:
            search = partial(winnable_deal, self._game.rules)
            self._scene.start_errand("Looking for a deal that can be won…", search, self._deal)
        else:
            self._deal(None)

    def _deal(self, number: int | None) -> None:
        self._game.new_deal(number)
        self._table.replay = False

    def load(self, text: str) -> None:
        played = read_any(text, self._game.rules)
        if isinstance(played, Round) or self._scene.round:
            self._scene.show(played)
        else:
            self._game.become(played)
        self._table.replay = False
        self._scene.say(f"Loaded the {'round' if isinstance(played, Round) else 'game'}.")

    def show_record(self) -> None:
        self._scene.wants_record = True

    def switch_on(self, option: str) -> None:
        if option in PAGE_OPTIONS:
            setattr(self._table, option, True)

    def switch_off(self, option: str) -> None:
        if option in PAGE_OPTIONS:
            setattr(self._table, option, False)

    def hint(self) -> None:
        _require(self._table.allow_hints, "hints")
        self._scene.message = None
        self._scene.message_count += 1  # asking again has it read out again
        self._scene.wants_hint = True

    def solution(self) -> None:
        _require(self._table.allow_hints, "solutions")
        self._scene.start_errand("Solving…", partial(solve, self._game.state), self._cue)

    def _cue(self, solution: Solution) -> None:
        cued = self._game.copy()
        cued.play(*solution.moves)
        cued.seek(len(self._game.moves))
        self._game.become(cued)
        self._table.replay = True
        ending = "wins" if solution.winnable else "cannot win, but ends"
        score = signed(solution.score)
        self._scene.say(f"The solver sees the stock. Its best line {ending} with score {score}.")

    def review(self) -> None:
        _require(self._table.allow_odds, "reviews")
        whole = self._game.copy()
        whole.seek(len(whole.moves) + len(whole.undone))
        if not whole.moves:
            raise GolfError("there is nothing to review before the first move")
        self._scene.reviewed = whole

    def close_review(self) -> None:
        self._scene.reviewed = None

    def step(self) -> None:
        if player := self._scene.player:
            player.steps_owed += 1
            if player.steps_owed == 1 or not self._scene.errand:
                self._scene.start_errand("", self._scene.strategy_move(), self._make_step)

    def _make_step(self, move: Move) -> None:
        if player := self._scene.player:
            still_owed = player.steps_owed - 1
            self._game.play(move)
            for _ in range(0 if self._game.state.is_over else still_owed):
                self.step()

    def take_back(self) -> None:
        self._table.take_back()

    def start_round(self, text: str) -> None:
        """Start a round, or go back to the one that was left if the number is the same."""
        number = deal_number(text, "round") if text.strip() else None
        left = self._scene.round or self._scene.left_round
        is_same = left and (left.number, left.rules) == (number, self._game.rules)
        self._table.replay = False
        self._table.round = left if is_same else Round(number, self._game.rules)

    def next_hole(self) -> None:
        if self._scene.round:
            self._scene.round.next_hole()
            self._table.replay = False

    def leave_round(self) -> None:
        if round_ := self._scene.round:
            self._table.round = None
            self._scene.say(f"Start round {round_.number} again to pick it up where you left it.")


def _require(allowed: bool, feature: str) -> None:
    if not allowed:
        raise GolfError(f"{feature} are switched off at this table")
