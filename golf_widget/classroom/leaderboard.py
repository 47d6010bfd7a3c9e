"""A contest's result as text, HTML and CSV. See docs/teaching.md."""

import csv
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from pathlib import Path
from statistics import fmean
from typing import Final

from ..engine.files import replacing
from ..engine.rules import is_win
from ..experiments.csv_format import text_cell
from ..experiments.statistics import CONFIDENCE, paired_p_value, split_wins, win_interval
from ..experiments.tables import Tabular
from ..util.percentages import rate_percent

FORMAT: Final = "golf-leaderboard 1"
FILES: Final = ("leaderboard.html", "leaderboard.csv")
HEADER: Final = (
    *("rank", "name", "games", "wins", "win_rate", "low", "high", "mean_score"),
    *("p_against_leader", "problem", "rules", "deals", "format"),
)

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Golf contest</title>
<style>
:root {{ color-scheme: light dark; font: 17px/1.45 system-ui, sans-serif; }}
body {{ max-width: 60em; margin: 2em auto; padding: 0 1em; }}
div {{ overflow-x: auto; }}
table {{ width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }}
th, td {{ padding: .4em .6em; border-bottom: 1px solid #8885; }}
thead th {{ border-bottom: 2px solid #2c8a57; }}
td {{ white-space: nowrap; }}
li {{ overflow-wrap: anywhere; }}
</style>
<main>
<h1>Golf contest</h1>
{table}
<p>Every entry played the same deals. More wins rank higher, and then a lower mean score.
"Too close to call" means that an exact paired test cannot tell the entry's win rate from the
leader's (p is 0.05 or more).</p>
{problems}
</main>
</html>
"""


@dataclass(frozen=True)
class Entry:
    name: str
    scores: tuple[int, ...] = ()
    problem: str = ""

    @property
    def wins(self) -> int:
        return sum(map(is_win, self.scores))

    @property
    def standing(self) -> tuple[int, int]:
        """Lower is better."""
        return -self.wins, sum(self.scores)


class Leaderboard(Tabular):
    def __init__(self, entries: Iterable[Entry], deals: range, rules: str) -> None:
        entries = [Entry(_printable(e.name), e.scores, _printable(e.problem)) for e in entries]
        self.ranked = sorted((e for e in entries if not e.problem), key=lambda e: e.standing)
        self.failed = [entry for entry in entries if entry.problem]
        self.deals, self.rules = deals, rules

    def save(self, folder: Path) -> None:
        problems = "".join(
            f"<li><b>{escape(entry.name)}</b>: {escape(entry.problem)}</li>"
            for entry in self.failed
        )
        problems = problems and f"<h2>Not ranked</h2><ul>{problems}</ul>"
        page, table = (folder / name for name in FILES)
        with replacing(page) as file:
            file.write(_PAGE.format(table=self._repr_html_(), problems=problems))
        with replacing(table, "utf-8-sig") as file:
            writer = csv.DictWriter(file, HEADER, quoting=csv.QUOTE_NONNUMERIC)
            writer.writeheader()
            about = {"rules": self.rules, "deals": text_cell(self._span), "format": FORMAT}
            for entry in (*self.ranked, *self.failed):
                words = {"name": text_cell(entry.name), "problem": text_cell(entry.problem)}
                writer.writerow(about | words | ({} if entry.problem else self._figures(entry)))

    def __str__(self) -> str:
        problems = [f"Not ranked: {entry.name}: {entry.problem}" for entry in self.failed]
        return "\n".join([repr(self), *problems])

    @property
    def _span(self) -> str:
        return f"{self.deals[0]}-{self.deals[-1]}"

    def _figures(self, entry: Entry) -> dict[str, float]:
        games = len(entry.scores)
        low, high = win_interval(entry.wins, games)
        pairs = list(zip(entry.scores, self.ranked[0].scores, strict=True))
        return {
            "rank": 1 + sum(other.standing < entry.standing for other in self.ranked),
            "games": games,
            "wins": entry.wins,
            "win_rate": round(entry.wins / games, 6),
            "low": round(low, 6),
            "high": round(high, 6),
            "mean_score": round(fmean(entry.scores), 4),
            "p_against_leader": paired_p_value(*split_wins(pairs)),
        }

    def _table(self) -> tuple[str, list[list[str]]]:
        rows = [["entry", "wins", "win rate", "95% interval", "mean score", "against the leader"]]
        for entry in self.ranked:
            figures = self._figures(entry)
            is_clear = figures["p_against_leader"] < 1 - CONFIDENCE
            gap = "" if figures["rank"] == 1 else "behind" if is_clear else "too close to call"
            interval = f"{rate_percent(figures['low'])} to {rate_percent(figures['high'])}"
            wins = [f"{entry.wins:,}", rate_percent(figures["win_rate"]), interval]
            rows.append(
                [f"{figures['rank']}. {entry.name}", *wins, f"{figures['mean_score']:.2f}", gap]
            )
        return f"{len(self.deals):,} deals ({self._span}), {self.rules} rules", rows


def _printable(text: str) -> str:
    """A file's name may hold line breaks, or codes that a terminal would obey."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)
