"""Pickles from version 0.1.0 look for `View` here."""

from .state import View

__all__ = ["View"]
