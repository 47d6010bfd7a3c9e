"""Every command in any order, against what must hold whatever the player does."""

import json
import tempfile
from contextlib import ExitStack
from pathlib import Path
from types import NoneType
from typing import get_args
from unittest.mock import patch

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from support.sessions import LOSS, Player

import golf_widget as golf
from golf_widget.session import analysis, commands, dealing, session, worker
from golf_widget.session.protocol import Switch

# Under each of these the player's line stays as it is, in any mode.
LOOKING = {
    *("hint", "solution", "replay", "review", "look", "close_review", "back", "switch_on"),
    *("switch_off", "take_back", "show_record", "list_games", "delete_games"),
    *("follow", "next_pile", "difficulty"),
}
# These move whatever is on show, so in a side line they too leave it alone.
MOVING = {"play", "column", "undo", "redo", "restart", "seek", "rank"}
BOARD = golf.deal(4).to_board()
VALUES = {
    "deal": st.sampled_from(["1", "2", "x"]),
    "rules": st.sampled_from([*golf.RULES, "easy+open+6x6", "soft"]),
    "load": st.sampled_from([LOSS, "round1 easy 1 + end", BOARD, BOARD.split("\n", 1)[1], "?"]),
    "rank": st.sampled_from("A3Kx"),
    "difficulty": st.just("any"),
    "start_round": st.sampled_from(["1", "2", "0"]),
    "column": st.integers(-1, 7),
}


class AnyOrder(RuleBasedStateMachine):
    @initialize(in_a_round=st.booleans())
    def sit_down(self, in_a_round):
        self.stack = stack = ExitStack()
        stack.enter_context(patch.object(worker, "THREADS", 0))
        stack.enter_context(patch("golf_widget.engine.deals.random_deal_number", lambda: 9))
        stack.enter_context(patch.object(dealing, "random_deal_number", lambda: 2))
        # Their answers are tested elsewhere, and would take minutes here.
        for slow in ("hint", "chance", "verdict", "review", "expert_scores"):
            stack.enter_context(patch.object(analysis, slow, lambda *_: {}))
        self.errors = stack.enter_context(patch.object(session, "describe", wraps=str))
        self.path = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "journal.txt"
        self.player = Player(golf.Round(1) if in_a_round else 2, self.path)
        self.player.session.seat(golf.strategies.leftmost)

    def mine(self):
        game, round_ = self.player.session.game, self.player.session.round
        return game.record, game.undone, round_ and (round_.record, round_.scores)

    def value_for(self, name):
        board, kind = self.player.board, commands.HANDLERS[name].value_type
        if name == "play":
            return st.sampled_from([*map(str, board["plays"]), "draw", "KD"])
        if name == "resume":
            return st.sampled_from([*(game["id"] for game in board["saved"]["games"]), "gone"])
        if kind is Switch:
            return st.sampled_from(get_args(Switch))
        return {NoneType: st.none(), int: st.integers(0, board["length"] + 1)}.get(kind)

    @rule(name=st.sampled_from(sorted(commands.HANDLERS)), data=st.data(), waits=st.booleans())
    def command(self, name, data, waits):
        self.player.wait() if waits else self.player.do("take_back").wait()
        board = self.player.board
        before, in_a_side_line = self.mine(), board["replay"] or board["entry"]
        self.player.do(name, data.draw(VALUES[name] if name in VALUES else self.value_for(name)))
        if waits:
            self.player.wait()
        if name in LOOKING or (in_a_side_line and name in MOVING):
            assert self.mine() == before

    @rule(name=st.sampled_from(["replay", "solution", "review"]))
    def look_around(self, name):
        before = self.player.wait() and self.mine()
        self.player.do(name).wait()
        assert self.mine() == before

    @rule(count=st.sampled_from([1, 5, 60]))
    def play_and_find_it_in_the_journal(self, count):
        game = self.player.wait().do("back").session.game
        before = game.moves
        for _ in range(count):
            if not game.state.is_order_known:
                self.player.do("rank", game.state.stock[-1][0])
            elif not game.state.is_over:
                self.player.play(game.state.moves[0])
        if game.moves != before:
            kept = [entry.resumed().record for entry in golf.Journal(self.path).entries]
            assert game.record in kept

    @invariant()
    def a_snapshot_is_plain_data_and_changes_nothing(self):
        before = self.mine()
        assert json.dumps(self.player.board) == json.dumps(self.player.board)
        assert self.mine() == before

    @invariant()
    def only_refusals_are_raised(self):
        for call in self.errors.call_args_list:
            if not isinstance(call.args[0], golf.GolfError):
                raise call.args[0]

    def teardown(self):
        if hasattr(self, "player"):
            self.player.session.close()
            self.stack.close()


TestAnyOrder = AnyOrder.TestCase
TestAnyOrder.settings = settings(max_examples=60, stateful_step_count=40)
