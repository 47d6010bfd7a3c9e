"""What the lessons use: exercise checks, named deals and a drawing of a search tree."""

from . import deals
from .exercises import check
from .tree import search_tree

__all__ = ["check", "deals", "search_tree"]
