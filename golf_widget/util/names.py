"""Names that must not clash."""

from collections.abc import Container


def unused(name: str, taken: Container[str]) -> str:
    """The name itself if it is free, or else with "#2", "#3" and so on."""
    unique, copy = name, 1
    while unique in taken:
        copy += 1
        unique = f"{name} #{copy}"
    return unique
