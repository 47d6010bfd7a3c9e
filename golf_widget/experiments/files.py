"""Reading and writing result files without losing one."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO, TypeAlias

from ..engine.errors import GolfError, ParseError, quoted
from ..engine.reading import decode_text

FileName: TypeAlias = str | os.PathLike[str]


def as_path(name: FileName) -> Path:
    if not isinstance(name, str | os.PathLike) or "\0" in str(name):
        raise GolfError(f"{quoted(name)} is not a file name")
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own refuses "~draft.csv")


def read_text(path: Path, max_megabytes: int) -> str:
    """A file's text, in whichever encoding an editor or a spreadsheet left it."""
    try:
        if path.stat().st_size > max_megabytes * 10**6:
            raise ParseError(f"the file is too large: the limit is {max_megabytes} MB")
        if not path.is_file():
            raise ParseError("this is not a file")
        return decode_text(path.read_bytes())
    except OSError as error:
        raise GolfError(f"cannot read {path}: {error.strerror}") from None


@contextmanager
def replacing(path: Path, encoding: str = "utf-8") -> Iterator[TextIO]:
    """Write a file that takes the place of `path` only once it is complete."""
    target = path.resolve()
    draft = target.parent / f".golf-{uuid.uuid4().hex}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise GolfError(f"cannot write {path}: it is not a file")
        try:
            with draft.open("w", encoding=encoding, errors="replace", newline="") as file:
                yield file
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise GolfError(f"cannot write {path}: {error.strerror}") from None
