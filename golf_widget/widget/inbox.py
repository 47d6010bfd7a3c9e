"""Commands from the page, each delivered once and in order.

Hosts merge quick updates of a trait and keep only the last. So the page's trait holds every
command not yet acknowledged, each numbered by the view that sent it.
"""

from collections.abc import Iterator
from typing import Any

Command = dict[str, Any]

_SENDERS_REMEMBERED = 64


class Inbox:
    def __init__(self) -> None:
        self.acknowledged: dict[str, int] = {}

    def new_commands(self, queue: object) -> Iterator[Command]:
        for command in queue if isinstance(queue, (list, tuple)) else ():
            if not isinstance(command, dict):
                continue
            sender, number = command.get("sender"), command.get("id")
            if not isinstance(sender, str) or type(number) is not int:
                continue
            if number > self.acknowledged.get(sender, 0):
                self.acknowledged.pop(sender, None)  # so that the longest silent is first
                self.acknowledged[sender] = number
                if len(self.acknowledged) > _SENDERS_REMEMBERED:
                    del self.acknowledged[next(iter(self.acknowledged))]
                yield command
