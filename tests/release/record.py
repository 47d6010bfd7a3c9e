"""Record a release, for the tests here to hold every later one to. In tests/, run:

PYTHONPATH=CHECKOUT_OF_THE_RELEASE python -m release.record NAME
"""

import json
import os
import pickle
import sys

import golf_widget as golf
from golf_widget import course, strategies

from . import RECORDED
from .interface import describe, lessons
from .values import contents


def shy(view):
    return None


def raised(function, *arguments):
    try:
        function(*arguments)
    except golf.GolfError as error:
        return error
    raise AssertionError(f"{function} raised nothing")


def things_to_pickle():
    game = golf.Game(2, "classic")
    game.play("AH", "draw", "4H")
    game.undo()
    lost = golf.Game(course.deals.GAMBLE)
    while not lost.state.is_over:
        lost.play(lost.state.moves[0])
    round_ = golf.Round(3, "hard")
    round_.game.play(*golf.play(strategies.leftmost, 19, "hard").moves)
    round_.next_hole()
    round_.game.draw()
    players = [strategies.leftmost, strategies.longest_run, shy]
    results = golf.compare(players, 3, "classic", seed=7, on_error="forfeit", workers=1)
    return {
        "card": golf.Card("TH"),
        "draw": golf.DRAW,
        "state": game.state,
        "view": course.deals.THREE_UNSEEN.view,
        "game": game,
        "own-game": lost,
        "round": round_,
        "round-game": round_.game,
        "solution": golf.solve(course.deals.PUZZLE),
        "odds": golf.odds(course.deals.THREE_UNSEEN),
        "hint": golf.hint(course.deals.GAMBLE),
        "review": golf.review(lost),
        "results": results,
        "versus": results.versus("leftmost", "longest_run"),
        "disagreement": results.disagreement("leftmost", "longest_run"),
        "census": golf.census(),
        "verdict": course.check("score", lambda state: -99),
        "search-tree": course.search_tree(course.deals.LAST_CARD),
        "golf-error": raised(golf.deal, 0),
        "illegal-move-error": raised(golf.Game(2).play, "KS"),
        "parse-error": raised(golf.Card, "1X"),
        "strategy-error": raised(golf.play, shy, 1),
        **{name: getattr(strategies, name) for name in strategies.__all__},
    }


def code_cells(notebook):
    cells = json.loads(notebook)["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


def record(folder):
    (folder / "pickles").mkdir(parents=True)
    stored = {}
    for name, thing in things_to_pickle().items():
        (folder / "pickles" / f"{name}.pickle").write_bytes(pickle.dumps(thing))
        stored[name] = contents(thing)
    code = {name: code_cells(notebook) for name, notebook in lessons().items()}
    for name, data in {"interface": describe(), "lessons": code, "pickles": stored}.items():
        entries = ",\n".join(f"{json.dumps(key)}: {json.dumps(data[key])}" for key in data)
        (folder / f"{name}.json").write_text(f"{{\n{entries}\n}}\n", "utf-8")


if __name__ == "__main__":
    os.environ["GOLF_WIDGET_JOURNAL"] = "off"
    record(RECORDED / sys.argv[1])
    print(f"Recorded {golf.__file__}")
