"""The one way to read a user's file, and to write one without losing what it held."""

import codecs
import os
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final, TextIO, TypeAlias, TypeVar

from .errors import GolfError, ParseError, quoted

FileName: TypeAlias = str | os.PathLike[str]
Content = TypeVar("Content")

MEGABYTE: Final = 10**6

_BYTE_ORDER_MARKS = (  # UTF-32's marks begin with UTF-16's, so they are tried first
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def as_path(name: FileName) -> Path:
    if not isinstance(name, str | os.PathLike) or "\0" in str(name):
        raise GolfError(f"{quoted(name)} is not a file name")
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own refuses "~draft.csv")


def read_file(name: FileName, max_bytes: int, parse: Callable[[str], Content]) -> Content:
    """What `parse` makes of a file's text. A ParseError gains the file's name."""
    path = as_path(name)
    try:
        return parse(read_text(path, max_bytes))
    except ParseError as error:
        raise ParseError(f"{path}: {error}") from None


def read_text(path: Path, max_bytes: int) -> str:
    """A file's text, in whichever encoding an editor or a spreadsheet left it."""
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            _check_size(size, max_bytes)
            data = file.read() if size else file.read(max_bytes + 1)  # a pipe tells no size
    except OSError as error:
        raise GolfError(f"cannot read {path}: {error.strerror}") from None
    _check_size(len(data), max_bytes)
    return decode_text(data)


def _check_size(size: int, max_bytes: int) -> None:
    if size > max_bytes:
        limit = (
            f"{max_bytes // MEGABYTE} MB" if max_bytes >= MEGABYTE else f"{max_bytes // 1024} kB"
        )
        raise ParseError(f"the file is too large: the limit is {limit}")


def decode_text(data: bytes) -> str:
    encoding = next((name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and data.count(0) > len(data) / 4:  # UTF-16 without its mark
        encoding = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8" or 0 in data:
            raise ParseError("this is not a text file") from None
        return data.decode("cp1252", "replace")  # old Windows; only a title could be affected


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
