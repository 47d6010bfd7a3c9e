import os
from pathlib import Path

import pytest

import golf_widget as golf
from golf_widget.engine.files import read_file


def test_the_limit_is_exact_and_the_error_names_the_file(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_bytes(b"x" * 2048)
    assert read_file(path, 2048, len) == 2048
    path.write_bytes(b"x" * 2049)
    with pytest.raises(golf.ParseError, match=r"notes\.txt: .* too large: the limit is 2 kB"):
        read_file(path, 2048, len)


@pytest.mark.skipif(not Path("/dev/fd").is_dir(), reason="needs a pipe with a name")
def test_a_pipe_is_read_and_limited_too():
    def piped(size):
        out, into = os.pipe()
        os.write(into, b"x" * size)
        os.close(into)
        try:
            return read_file(f"/dev/fd/{out}", 1024, len)
        finally:
            os.close(out)

    assert piped(1024) == 1024
    with pytest.raises(golf.ParseError, match="too large"):
        piped(1025)
