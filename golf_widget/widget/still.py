"""The picture that stands in for a table which cannot run.

It is an output of its own, after the widget's: a host that knows widgets but has lost this one
shows an error and never a fallback. A live table's own styles hide the picture.
"""

from typing import Any

from ..engine.game import Game

_CAPTION = (
    "This is only a picture. Run this cell to play; <b>Resume</b> brings back an unfinished game. "
    "If you have just installed golf-widget, reload the page first."
)
# Hides "model not found", and gives a live table a moment to appear before its picture does.
_STYLE = (
    "<style>"
    ".jp-OutputArea-child:has(+ .jp-OutputArea-child .golf-still):not(:has(.golf-table))"
    "{display:none}"
    ".golf-still{animation:golf-still 1s step-end}"
    "@keyframes golf-still{from{opacity:0}}"
    "</style>"
)


def still(game: Game) -> dict[str, Any]:
    data = game._repr_mimebundle_()
    page = f'<div class="golf-still">{_STYLE}<p>{_CAPTION}</p>{data["text/html"]}</div>'
    return data | {"text/html": page}
