"""How quickly the table starts and answers, how large it is, and how fast the engine plays.

    python benchmarks/table.py

Needs the "test" extra and Chromium: it drives a real JupyterLab with the tests' helpers.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

import golf_widget as golf

ROOT = Path(__file__).resolve().parents[1]
FIRST_TABLE = """
import time
started = time.perf_counter()
import golf_widget as golf
golf.GolfWidget(1)._repr_mimebundle_()
print(time.perf_counter() - started)
"""
# From the click until the frame that shows Python's answer has been drawn.
TIMED_CLICK = """(root, label) => new Promise(done => {
    const started = performance.now();
    const watcher = new MutationObserver(() => {
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - started)));
    });
    watcher.observe(root.querySelector(".golf-felt > p"), {childList: true, characterData: true});
    root.querySelector(`button[aria-label^="${label}"]`).click();
})"""


def first_table_seconds() -> float:
    command = [sys.executable, "-c", FIRST_TABLE]
    return median(float(subprocess.check_output(command)) for _ in range(7))


def games_per_second() -> float:
    openings = [golf.deal(number) for number in range(1, 5001)]
    started = time.perf_counter()
    for state in openings:
        while not state.is_over:
            state = state.after(state.moves[0])
    return len(openings) / (time.perf_counter() - started)


def click_milliseconds() -> list[float]:
    sys.path.insert(0, str(ROOT / "tests"))
    from support.hosts import chromium, jupyter_options, open_page, serve
    from support.lab import Notebook, write_notebook

    times = []
    with (
        tempfile.TemporaryDirectory() as folder,
        serve(folder, "jupyterlab", *jupyter_options()) as server,
        chromium() as browser,
    ):
        write_notebook(Path(folder, "clicks.ipynb"), "")
        lab = Notebook(server, open_page(browser), "clicks.ipynb")
        for deal in (2, 3, 4):
            table = lab.show(f"golf.GolfWidget({deal})")
            for move in golf.solve(golf.deal(deal)).moves:
                lab.page.wait_for_timeout(300)  # a quick player's pace
                label = move.name if isinstance(move, golf.Card) else "Draw"
                times.append(table.root.evaluate(TIMED_CLICK, label))
        lab.close()
    return times


def main() -> None:
    bundle = sum(path.stat().st_size for path in (ROOT / "golf_widget/widget/static").iterdir())
    print(f"bundle: {bundle / 1000:.0f} kB")
    print(f"import and first table: {first_table_seconds():.2f} s")
    print(f"whole games through State: {games_per_second():,.0f} a second")
    clicks = click_milliseconds()
    print(
        f"click to redraw: median {median(clicks):.0f} ms, "
        f"95th percentile {quantiles(clicks, n=20)[-1]:.0f} ms, of {len(clicks)} clicks"
    )


if __name__ == "__main__":
    main()
