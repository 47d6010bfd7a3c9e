"""A session with no widget, driven as a page would drive it."""

import time

import golf_widget as golf
from golf_widget.session.inbox import Command
from golf_widget.session.session import Session

LOSS = (
    "golf1 easy 1 + 7S + AC + TD + + + + + + + 4H 3S 4D 3C 2S AS KH AH KC + 9H TS + + 5H 4C 3H "
    "4S 5C + + + end"
)
LOST_MOVES = golf.Game.from_record(LOSS).moves


class Player:
    def __init__(self, played, journal=False):
        self.session = Session(golf.Game(played) if isinstance(played, int) else played, journal)

    @property
    def board(self):
        return self.session.snapshot()

    @property
    def message(self):
        return self.board["message"] and self.board["message"]["text"]

    @property
    def offer(self):
        offer = self.board["saved"]["offer"]
        return offer and f"{offer['name']}: {offer['standing']}"

    def do(self, name, value=None):
        self.session.apply(Command(name, value))
        return self

    def play(self, *moves):
        for move in moves:
            self.do("play", str(move))
        return self

    def resume(self):
        return self.do("resume", self.board["saved"]["offer"]["id"])

    def wait(self):
        deadline = time.monotonic() + 300
        while self.board["waiting"]:
            assert time.monotonic() < deadline
            time.sleep(0.002)
            self.session.poll()
        return self
