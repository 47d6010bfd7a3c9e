"""What the lessons use, and what a teacher needs to write more: exercises, deals and trees."""

from . import checks_basics, checks_measuring, checks_search, deals  # noqa: F401 (they register)
from .cases import positions
from .exercises import check, exercise
from .tree import search_tree
from .verdict import WrongAnswerError

__all__ = ["WrongAnswerError", "check", "deals", "exercise", "positions", "search_tree"]
