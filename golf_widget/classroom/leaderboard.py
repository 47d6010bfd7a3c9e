"""A contest's result as text, a page and two CSV files. See docs/teaching.md."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from math import comb, isnan, nan
from pathlib import Path
from statistics import fmean
from typing import Final

from ..experiments import csv_format
from ..experiments.rows import Row, tidy_name
from ..experiments.statistics import CONFIDENCE, paired_p_value, split_wins, win_interval
from ..experiments.tables import Tabular, html_table
from ..util.percentages import rate_percent
from .reports import paragraph, remarks, write_csv, write_page

FORMAT: Final = "golf-leaderboard 1"
FILES: Final = ("leaderboard.html", "leaderboard.csv", "contest-games.csv")
HEADER: Final = (
    *("rank", "name", "games", "wins", "win_rate", "low", "high", "mean_score"),
    *("p_against_leader", "problem", "rules", "deals", "format"),
    *("p_adjusted", "forfeits", "seconds_per_game", "note"),
)

_METHOD = (
    "Every entry played the same deals. More wins rank higher, and then a lower mean score. A game "
    "that is forfeited is lost where it stands. “Behind” means that an exact paired test tells the "
    "entry’s win rate from the leader’s, even allowing for all the pairs that could be compared."
)


@dataclass(frozen=True)
class Entry:
    name: str
    games: tuple[Row, ...] = ()
    problem: str = ""
    note: str = ""

    @cached_property
    def wins(self) -> int:
        return sum(game.won for game in self.games)

    @cached_property
    def standing(self) -> tuple[int, int]:
        """Lower is better."""
        return -self.wins, sum(game.score for game in self.games)


class Leaderboard(Tabular):
    interrupted = False

    def __init__(self, entries: Iterable[Entry], deals: range, rules: str) -> None:
        entries = [
            replace(e, name=tidy_name(e.name), problem=tidy_name(e.problem)) for e in entries
        ]
        self.ranked = sorted((e for e in entries if not e.problem), key=lambda e: e.standing)
        self.failed = [entry for entry in entries if entry.problem]
        self.deals, self.rules = deals, rules

    def save(self, folder: Path) -> None:
        page, table, games = (folder / name for name in FILES)
        caption, rows = self._table()
        write_page(
            page,
            "Golf contest",
            paragraph(caption),
            f"<div>{html_table(rows)}</div>",
            paragraph(_METHOD),
            remarks("Notes", [(entry.name, entry.note) for entry in self.ranked if entry.note]),
            remarks("Not ranked", [(entry.name, entry.problem) for entry in self.failed]),
        )
        about = {"rules": self.rules, "deals": self._span, "format": FORMAT}
        write_csv(
            table,
            HEADER,
            (
                {**about, "name": entry.name, "problem": entry.problem, "note": entry.note}
                | ({} if entry.problem else self._figures(entry))
                for entry in (*self.ranked, *self.failed)
            ),
        )
        csv_format.write_csv(
            games, [g for entry in self.ranked for g in entry.games], self.rules, 0
        )

    def _notes(self) -> list[str]:
        notes = [f"{entry.name}: {entry.note}" for entry in self.ranked if entry.note]
        return notes + [f"Not ranked: {entry.name}: {entry.problem}" for entry in self.failed]

    @property
    def _span(self) -> str:
        return f"{self.deals[0]}-{self.deals[-1]}"

    def _figures(self, entry: Entry) -> dict[str, float]:
        games = len(entry.games)
        low, high = win_interval(entry.wins, games)
        pairs = zip(entry.games, self.ranked[0].games, strict=True)
        p_value = paired_p_value(*split_wins([(mine.score, best.score) for mine, best in pairs]))
        timed = [game.seconds for game in entry.games if not isnan(game.seconds)]
        return {
            "rank": 1 + sum(other.standing < entry.standing for other in self.ranked),
            "games": games,
            "wins": entry.wins,
            "win_rate": round(entry.wins / games, 6),
            "low": round(low, 6),
            "high": round(high, 6),
            "mean_score": round(entry.standing[1] / games, 4),
            "p_against_leader": p_value,
            # Any entry might have come first, so Bonferroni's correction counts every pair.
            "p_adjusted": min(p_value * max(comb(len(self.ranked), 2), 1), 1.0),
            "forfeits": sum(bool(game.error) for game in entry.games),
            "seconds_per_game": round(fmean(timed), 6) if timed else nan,
        }

    def _table(self) -> tuple[str, list[list[str]]]:
        header = "entry,wins,win rate,95% interval,mean score,forfeits,ms a game,against the leader"
        rows = [header.split(",")]
        for entry in self.ranked:
            figures = self._figures(entry)
            gap = "behind" if figures["p_adjusted"] < 1 - CONFIDENCE else "too close to call"
            rows.append(
                [
                    f"{figures['rank']}. {entry.name}{' (built-in)' * ('built-in' in entry.note)}",
                    *(f"{entry.wins:,}", rate_percent(figures["win_rate"])),
                    f"{rate_percent(figures['low'])} to {rate_percent(figures['high'])}",
                    *(f"{figures['mean_score']:.2f}", f"{figures['forfeits']:,}"),
                    f"{1000 * figures['seconds_per_game']:,.1f}",
                    "" if figures["rank"] == 1 else gap,
                ]
            )
        caption = f"{len(self.deals):,} deals ({self._span}), {self.rules} rules"
        return caption + ", interrupted" * self.interrupted, rows
