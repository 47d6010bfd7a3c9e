"""What an object's public attributes hold, as plain data."""

import pandas as pd

import golf_widget as golf

# Worked out afresh in words that may improve, or no part of the value.
_NOT_STORED = {"summary", "command", "view", "rng"}


def attributes(value, like=None):
    """All of them, or only those in `like`, an earlier answer, since later releases add more."""
    if like is None:
        public = [name for name in dir(value) if name[0] != "_" and name not in _NOT_STORED]
        like = {name: None for name in public if not callable(getattr(value, name))}
    return {name: plain(getattr(value, name), was) for name, was in like.items()}


def plain(value, like=None):
    if isinstance(value, str):
        return str(value)
    if value is None or isinstance(value, int | float):
        return value
    if isinstance(value, range):
        return [value.start, value.stop]
    if isinstance(value, golf.State):
        columns = "/".join(" ".join(column) for column in value.columns)
        return f"{value.rules}: {columns}: {value.top}: {' '.join(value.stock)}"
    if isinstance(value, golf.Game):
        return value.record
    if isinstance(value, pd.DataFrame):
        return {name: value[name].tolist() for name in like or value.columns}
    if isinstance(value, dict):
        return {str(key): plain(each, (like or {}).get(str(key))) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [plain(each, like[0] if like else None) for each in value]
    return attributes(value, like)


def contents(value, like=None):
    """Everything that a pickle of this value must bring back."""
    if isinstance(value, str | list | dict) or callable(value):
        return plain(getattr(value, "__name__", value), like)
    return attributes(value, like)
