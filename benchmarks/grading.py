"""How long a class takes to grade, and with how much memory.

    python benchmarks/grading.py [30 300]

Each class hands in lesson 2. A fifth of the notebooks have a wrong answer, a tenth an error or a
call of input(), and one in thirty an endless loop.
"""

import csv
import sys
import tempfile
from pathlib import Path

from memory import measured

SOLUTION = Path(__file__).parents[1] / "notebooks" / "solutions" / "02-rules.ipynb"
RIGHT = "return state.cards_left == 0 or (state.stock_size == 0 and not state.plays)"
ANSWERS = [
    *[RIGHT] * 20,
    *["return not state.stock_size"] * 6,
    *("return state.over", "return input()", "return ("),
    "while True: pass",
]


def main(sizes: list[int]) -> None:
    for size in sizes:
        with tempfile.TemporaryDirectory() as folder:
            for number in range(size):
                text = SOLUTION.read_text("utf-8").replace(RIGHT, ANSWERS[number * 7 % 30])
                (Path(folder) / f"student{number}.ipynb").write_text(text, "utf-8")
            run = measured([sys.executable, "-m", "golf_widget", "grade", folder])
            with (Path(folder) / "grades.csv").open(encoding="utf-8-sig") as file:
                perfect = sum(row["passed"] == "4" for row in csv.DictReader(file))
        print(
            f"{size} hand-ins, {perfect} all right: {run.seconds:.0f} s, "
            f"{run.megabytes:.0f} MB in all processes, {run.own_megabytes:.0f} MB in the command's"
        )


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [30, 300])
