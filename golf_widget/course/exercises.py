"""`check`, and the list of exercises it knows."""

import dis
import inspect
from collections.abc import Callable
from typing import Any, Final

from ..engine.errors import GolfError, quoted
from . import checks_basics, checks_measuring, checks_search
from .verdict import NOT_TRIED, Verdict, WrongAnswerError

# Each returns its praise, or raises WrongAnswerError.
EXERCISES: Final[dict[str, Callable[[Any], str]]] = {
    name.removeprefix("check_"): function
    for module in (checks_basics, checks_measuring, checks_search)
    for name, function in vars(module).items()
    if name.startswith("check_")
}

_DOES_NOTHING = {"RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE"}


def check(exercise: str, answer: object) -> Verdict:
    """Try an answer to one of the lessons' exercises. Any correct answer passes."""
    if not isinstance(exercise, str) or exercise not in EXERCISES:
        raise GolfError(f"there is no exercise {quoted(exercise)}: try {', '.join(EXERCISES)}")
    if _is_blank(answer):
        return NOT_TRIED
    try:
        return Verdict(True, EXERCISES[exercise](answer))
    except WrongAnswerError as wrong:
        return wrong.verdict


def _is_blank(answer: object) -> bool:
    """Is it `...`, or a function with nothing but `...` or `pass` in it?"""
    if not inspect.isfunction(answer):
        return answer is ...
    return all(
        step.opname in _DOES_NOTHING and (step.argval is None or "CONST" not in step.opname)
        for step in dis.get_instructions(answer)
    )
