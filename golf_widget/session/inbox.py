"""Commands from the page, each delivered once and in order.

Hosts merge quick updates of a trait and keep only the last. So the page's trait holds every
command not yet acknowledged, each numbered by the view that sent it.
"""

from collections.abc import Iterator
from typing import NamedTuple

_SENDERS_REMEMBERED = 64


class Command(NamedTuple):
    name: str
    value: object = None
    sender: str = ""
    scene: int | None = None
    """What was on show when it was sent, or None for whatever is on show now."""


class Inbox:
    def __init__(self) -> None:
        self.acknowledged: dict[str, int] = {}

    def new_commands(self, queue: object) -> Iterator[Command]:
        for sent in queue if isinstance(queue, list | tuple) else ():
            match sent:
                case {"sender": str(sender), "id": int(number), "name": str(name)}:
                    if self._is_new(sender, number) and type(sent.get("scene")) is int:
                        yield Command(name, sent.get("value"), sender, sent["scene"])

    def _is_new(self, sender: str, number: int) -> bool:
        if number <= self.acknowledged.get(sender, 0):
            return False
        self.acknowledged.pop(sender, None)  # so that the longest silent is first
        self.acknowledged[sender] = number
        if len(self.acknowledged) > _SENDERS_REMEMBERED:
            del self.acknowledged[next(iter(self.acknowledged))]
        return True
