"""The ways to say which deals to play."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TypeAlias

from ..engine.deals import deal_number
from ..engine.errors import GolfError, quoted
from ..util.arguments import plain, whole_number

Deals: TypeAlias = int | str | Iterable[int]

_SPAN = re.compile(r"([0-9]{1,30})(?:\s*(?:-|–|\.\.)\s*([0-9]{1,30}))?")
_THOUSANDS = re.compile(r"(?<=[0-9])[,_](?=[0-9]{3}(?![0-9]))")
_ADVICE = "write deals=1000 for deals 1 to 1000, or deals=range(1, 1001), or a list of numbers"


def deal_list(deals: Deals, limit: int) -> Sequence[int]:
    """The deals meant by a count, text such as "1-1000", a range or a list. Each comes once."""
    if isinstance(deals, str) and (span := _SPAN.fullmatch(_THOUSANDS.sub("", deals.strip()))):
        deals = range(int(span[1]), int(span[2]) + 1) if span[2] else int(span[1])
    elif isinstance(deals, str):
        raise GolfError(f'{quoted(deals)} is not a range of deals: write one like "1-1000"')
    if (count := whole_number(deals)) is not None:
        deals = range(1, count + 1)
    elif not isinstance(deals := plain(deals), Iterable):
        raise GolfError(f"{quoted(deals)} is not a number of deals: {_ADVICE}")

    numbers = deals[: limit + 1] if isinstance(deals, range) else list(islice(deals, limit + 1))
    if not numbers:
        raise GolfError(f"there are no deals to play: {_ADVICE}")
    if len(numbers) > limit:
        raise GolfError(f"that is too many deals: the limit is {limit:,}")
    if not isinstance(numbers, range):
        return _each_once([deal_number(number) for number in numbers])
    if numbers.start == 0 and numbers.step == 1:
        raise GolfError(
            f"there is no deal 0: for the first {len(numbers)}, "
            f"write deals={len(numbers)} or deals=range(1, {len(numbers) + 1})"
        )
    deal_number(numbers[0])
    deal_number(numbers[-1])
    return numbers


def _each_once(numbers: list[int]) -> list[int]:
    [(number, times)] = Counter(numbers).most_common(1)
    if times > 1:
        raise GolfError(
            f"deal {number} is listed {times} times, which would make the result look surer "
            "than it is: list each deal once"
        )
    return numbers
