"""Heavy libraries load on first use, and a browser may not have them at all."""

from importlib import import_module
from typing import Any

from ..engine.errors import GolfError


def need(module: str, purpose: str) -> Any:
    """The module, or an error that says what it was wanted for and how to get it."""
    try:
        return import_module(module)
    except ImportError as error:
        name = module.partition(".")[0]
        raise GolfError(
            f"{purpose} needs {name}, which cannot be imported here: try `%pip install {name}`"
        ) from error


def have(module: str) -> bool:
    try:
        import_module(module)
    except ImportError:
        return False
    return True
