"""However an honest entry is handed in, it plays as the clean file does."""

import sys

import pytest
from support.classes import LEFTMOST, contest, notebook, rows_of, zipped

import golf_widget as golf
from golf_widget.cli import main

CACHED = """import functools
def first(moves): return moves[0]
@functools.cache
def choose(view): return first(view.moves)
"""
COMPILED = """from numba import njit
@njit(cache=True)
def zero(): return 0
def strategy(view): return view.moves[zero()]
"""
EXPORTED = f"""#!/usr/bin/env python
# coding: utf-8
# In[1]:
get_ipython().run_line_magic('matplotlib', 'inline')
# In[2]:
{LEFTMOST}"""
NEIGHBOURLY = """import json, helpers
PLACE = json.load(open("place.json"))
def strategy(view): return helpers.pick(view.moves, PLACE)
"""
HELPERS = "def pick(moves, place):\n\xa0\xa0return moves[place]\n"
MINE = LEFTMOST.replace("strategy", "my_strategy")
HONEST = {
    "text.txt": LEFTMOST,
    "bare": LEFTMOST,
    "entry.py": LEFTMOST,
    "entry.py.txt": LEFTMOST,
    "random.py": "import random\n" + LEFTMOST,
    "cached.py": CACHED,
    "compiled.py": COMPILED,
    "exported.py": EXPORTED,
    "declared.py": f"# -*- coding: koi8-r -*-\nassert 'ж' == '\\u0436'\n{LEFTMOST}".encode(
        "koi8-r"
    ),
    "pasted.py": LEFTMOST.replace("    ", "\xa0" * 4),
    "mine.py": "def helper(view): return 'draw'\n" + MINE,
    "guarded.py": LEFTMOST + "if __name__ == '__main__': input()",
    "neighbourly.py": NEIGHBOURLY,
    "book.ipynb": notebook("%pip install golf-widget\nstrategy = 3", "1 / 0", "input()", MINE),
    "zipped.zip": zipped({"a/a.py": NEIGHBOURLY, "a/helpers.py": HELPERS, "a/place.json": "0"}),
    "Zoë Ng_12_assignsubmission_file_/entry.py": LEFTMOST,
    "ngzoe_123_4567_entry-1.py": LEFTMOST,
}


def test_everything_gets_a_row_and_every_honest_entry_is_ranked(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path, str(tmp_path)])  # as under python -m, in there
    others = {"helpers.py": HELPERS, "place.json": "0", "essay.docx": b"\0", "bad.zip": "no"}
    others["two.py"] = "def one(view): pass\ndef other(view): pass"
    rows = contest(tmp_path, HONEST | others, "--deals=1-4")
    assert {name: row["problem"][:22] for name, row in rows.items() if row["problem"]} == {
        "helpers": "is used by neighbourly",
        "place": "is used by neighbourly",
        "essay.docx": "holds no Python: hand ",
        "bad": "bad.zip is not a zip t",
        "two": "defines one, other: ca",
    }
    assert len(rows) == len(HONEST) + len(others)
    games = golf.Results.load(tmp_path / "contest-games.csv").games
    right = [golf.play(golf.strategies.leftmost, deal).record for deal in range(1, 5)]
    assert list(games.record) == right * len(HONEST)
    assert not list(tmp_path.rglob("__pycache__"))


@pytest.mark.parametrize("name", ["download.zip", "only.py"])
def test_the_source_may_be_one_file(tmp_path, name):
    content = zipped({"a.py": LEFTMOST, "b/b.py": LEFTMOST}) if "zip" in name else LEFTMOST.encode()
    (tmp_path / name).write_bytes(content)
    assert main(["contest", str(tmp_path / name), "--deals=2"]) == 0
    assert [*rows_of(tmp_path / "leaderboard.csv")] == (["a", "b"] if "zip" in name else ["only"])
    assert golf.skill(tmp_path / "contest-games.csv").players[0] in ("a", "only")
