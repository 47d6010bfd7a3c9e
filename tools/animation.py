"""Record docs/table.gif in a real JupyterLab.

python tools/animation.py
"""

import os
import sys
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps

import golf_widget as golf

ROOT = Path(__file__).parents[1]
DEAL = 3


def main() -> None:
    sys.path.append(str(ROOT / "tests"))
    from support.hosts import chromium, jupyter_options, open_page, serve
    from support.lab import Notebook, write_notebook

    os.environ["GOLF_WIDGET_JOURNAL"] = "off"
    game, frames, times = golf.play(golf.strategies.weighted(), DEAL), [], []
    with (
        tempfile.TemporaryDirectory() as folder,
        serve(folder, "jupyterlab", *jupyter_options()) as server,
        chromium() as browser,
    ):
        write_notebook(Path(folder) / "golf.ipynb", "")
        page = open_page(browser, viewport={"width": 1366, "height": 700}, reduced_motion="reduce")
        table = Notebook(server, page, "golf.ipynb").show(f"golf.GolfWidget({DEAL})")

        def shoot(milliseconds: int, once_it_says: str = "") -> None:
            table.expect_text(once_it_says or "Run")
            page.mouse.move(0, 0)
            frames.append(Image.open(BytesIO(table.root.screenshot())).convert("RGB"))
            times.append(milliseconds)

        shoot(800)
        for place, move in enumerate(game.moves):
            table.play(move)
            table.expect_state(game.states[place + 1])
            shoot(450 if place < 5 else 120)
        shoot(2500, "Accuracy")
        table.click("Review")
        shoot(2500, "Decisions cost")
        table.click(f"Move {golf.review(game).mistakes[0].number}: ")
        shoot(4500, "★ Better")
    size = max(each.width for each in frames), max(each.height for each in frames)
    padded = [
        ImageOps.expand(each, (0, 0, size[0] - each.width, size[1] - each.height), "white")
        for each in frames
    ]
    palette = padded[-1].quantize(128)  # one for all, so that a frame holds only what has changed
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in padded)
    first.save(
        ROOT / "docs" / "table.gif", save_all=True, append_images=rest, duration=times, loop=0
    )


if __name__ == "__main__":
    main()
