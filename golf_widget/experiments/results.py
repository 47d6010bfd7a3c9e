"""What `compare` returns: the games, what they add up to, and the way back to any one of them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from math import nan
from statistics import fmean
from typing import TYPE_CHECKING, Any

from ..engine.deals import deal_number
from ..engine.errors import GolfError, quoted
from ..engine.files import FileName, as_path
from ..engine.game import Game
from ..engine.plurals import count
from ..strategies.runner import Strategy, strategy_name
from ..util.arguments import whole_number
from ..util.libraries import need
from ..util.percentages import rate_percent
from . import plots
from .csv_format import read_csv, write_csv
from .disagreement import Disagreement, first_disagreement
from .rows import Row, tidy_name
from .statistics import Versus, versus, win_interval
from .tables import Tabular

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from pandas import DataFrame

_COLUMNS = ("strategy", "deal", "won", "score", "seconds", "error", "record")


class Results(Tabular):
    """The games that some strategies played. Get one from `golf.compare` or `Results.load`.

    Wherever a method wants a strategy, give the function or its name.
    """

    rules: str
    seed: int
    interrupted: bool
    """Was the run stopped before its last deal?"""

    def __init__(
        self,
        rows: Iterable[Row],
        rules: str,
        seed: int,
        players: Mapping[str, Strategy] | None = None,
        interrupted: bool = False,
    ) -> None:
        self.rules, self.seed, self.interrupted = rules, seed, interrupted
        self._rows, self._players = list(rows), dict(players or {})
        self._played: dict[str, dict[int, Row]] = {}
        for row in self._rows:
            self._played.setdefault(row.strategy, {})[row.deal] = row

    @property
    def strategies(self) -> tuple[str, ...]:
        """The names, in the order given."""
        return tuple(self._played)

    @property
    def games(self) -> DataFrame:
        """A row per game: strategy, deal, won, score, seconds, error and record."""
        return self._games.copy()

    @cached_property
    def _games(self) -> DataFrame:
        columns = {name: [getattr(row, name) for row in self._rows] for name in _COLUMNS}
        return need("pandas", "a table of games").DataFrame(columns)

    def summary(self) -> DataFrame:
        """A row per strategy. `low` and `high` bound the win rate's 95% Wilson interval."""
        lines = []
        for name, played in self._played.items():
            rows, wins = played.values(), self._wins(name)
            low, high = win_interval(wins, len(rows))
            lines.append(
                {
                    "strategy": name,
                    "games": len(rows),
                    "wins": wins,
                    "win_rate": wins / len(rows),
                    "low": low,
                    "high": high,
                    "mean_score": fmean(row.score for row in rows),
                    "seconds_per_game": fmean([r.seconds for r in rows if r.seconds >= 0] or [nan]),
                    "forfeits": self._forfeits(name),
                }
            )
        return need("pandas", "a summary").DataFrame(lines).set_index("strategy")

    def versus(self, first: Strategy | str, second: Strategy | str) -> Versus:
        """Is one better than the other, and by how much? Judged deal by deal."""
        pairs = self._pairs(first, second)
        mine, theirs = pairs[0]
        return versus(mine.strategy, theirs.strategy, [(a.score, b.score) for a, b in pairs])

    def plot(self) -> Figure:
        """Win rates and scores, side by side."""
        return plots.overview(self._scores(), self._caption())

    def plot_wins(self, ax: Axes | None = None) -> Figure:
        """Each win rate with its 95% interval."""
        return plots.alone(plots.draw_wins, self._scores(), self._caption(), ax)

    def plot_scores(self, ax: Axes | None = None) -> Figure:
        """How each strategy's scores are spread."""
        return plots.alone(plots.draw_scores, self._scores(), self._caption(), ax)

    def game(self, row: Any) -> Game:
        """The game in a row of `games` or `worst`: give the row's label or the row itself."""
        if (label := whole_number(row)) is not None:
            if not 0 <= label < len(self._rows):
                raise GolfError(
                    f"there is no row {quoted(label)}: choose from 0 to {len(self._rows) - 1}"
                )
            found = self._rows[label]
            game = Game.from_record(found.record)
            game.player = found.strategy
            return game
        record = row.get("record") if isinstance(row, Mapping) else getattr(row, "record", None)
        if isinstance(record, Iterable) and not isinstance(record, str):  # a table's column
            records = list(record)
            if len(records) != 1:
                raise GolfError(f"that table has {len(records)} rows: pick one, as in .iloc[0]")
            [record] = records
        if not isinstance(record, str):
            raise GolfError(
                f"{quoted(row)} is not a row: give a label such as 0, or results.games.iloc[0]"
            )
        return Game.from_record(record)

    def worst(self, strategy: Strategy | str, n: int = 5) -> DataFrame:
        """The rows of `games` in which a strategy scored worst, the very worst first."""
        name, games = self._name(strategy), self._games
        if (most := whole_number(n)) is None or most < 1:
            raise GolfError(f"{quoted(n)} is not a number of games: give a whole number from 1 up")
        played = games[games["strategy"] == name]
        return played.sort_values("score", ascending=False, kind="stable").head(most).copy()

    def disagreement(
        self, first: Strategy | str, second: Strategy | str, deal: int | None = None
    ) -> Disagreement:
        """The first position in which two strategies chose differently, in `deal` or in any."""
        pairs = self._pairs(first, second)
        names = f"{pairs[0][0].strategy} and {pairs[0][1].strategy}"
        if deal is not None:
            deal = deal_number(deal)
            pairs = [pair for pair in pairs if pair[0].deal == deal]
            if not pairs:
                raise GolfError(f"{names} did not both play deal {deal}")
        for pair in pairs:
            if found := first_disagreement(*pair):
                return found
        where = f"deal {deal}" if deal else "any of these deals"
        raise GolfError(f"{names} never chose differently in {where}")

    def save(self, path: FileName) -> None:
        """Write the games as a CSV file, which `Results.load` and any spreadsheet can read."""
        write_csv(as_path(path), self._rows, self.rules, self.seed)

    @classmethod
    def load(cls, path: FileName) -> Results:
        """The results in a file from `save`, even after a spreadsheet has saved it again."""
        return cls(*read_csv(as_path(path)))

    def __reduce__(self) -> tuple[type[Results], tuple[object, ...]]:
        # Without the functions, which may not pickle. Their names still find their games.
        return Results, (self._rows, self.rules, self.seed, None, self.interrupted)

    def _name(self, strategy: Strategy | str) -> str:
        if not isinstance(strategy, str):
            for name, player in self._players.items():
                if player == strategy:
                    return name
        name = tidy_name(strategy if isinstance(strategy, str) else strategy_name(strategy))
        choices = ", ".join(map(repr, self._played))
        if name not in self._played:
            raise GolfError(f"{quoted(name)} is not in these results: choose from {choices}")
        if not isinstance(strategy, str) and f"{name} #2" in self._played:
            raise GolfError(f"several strategies were called {name!r}: choose from {choices}")
        if not isinstance(strategy, str) and self._players:
            raise GolfError(
                f"this {name} is not the function that played, perhaps because its cell ran "
                f"again: run compare again, or give the name {name!r} for the earlier one"
            )
        return name

    def _pairs(self, first: Strategy | str, second: Strategy | str) -> list[tuple[Row, Row]]:
        names = self._name(first), self._name(second)
        if names[0] == names[1]:
            raise GolfError(f"both are {names[0]!r}: give two different strategies, or their names")
        mine, theirs = (self._played[name] for name in names)
        pairs = [(row, theirs[deal]) for deal, row in mine.items() if deal in theirs]
        if not pairs:
            raise GolfError(f"{names[0]} and {names[1]} have no deal in common")
        return pairs

    def _wins(self, name: str) -> int:
        return sum(row.won for row in self._played[name].values())

    def _forfeits(self, name: str) -> int:
        return sum(bool(row.error) for row in self._played[name].values())

    def _scores(self) -> dict[str, list[int]]:
        return {name: [row.score for row in rows.values()] for name, rows in self._played.items()}

    def _caption(self) -> str:
        deals = len({row.deal for row in self._rows})
        notes = [count(deals, "deal"), f"{self.rules} rules"]
        if self.interrupted:
            notes.append("interrupted")
        if any(len(played) < deals for played in self._played.values()):
            notes.append("but not every strategy played every deal")
        return ", ".join(notes)

    def _table(self) -> tuple[str, list[list[str]]]:
        any_forfeits = any(row.error for row in self._rows)
        lines = []
        for name, scores in self._scores().items():
            wins = self._wins(name)
            line = {
                "strategy": name,
                "wins": f"{wins:,}",
                "win rate": rate_percent(wins / len(scores)),
                "95% interval": " to ".join(map(rate_percent, win_interval(wins, len(scores)))),
                "mean score": f"{fmean(scores):.2f}",
            }
            if any_forfeits:
                line["forfeits"] = f"{self._forfeits(name):,}"
            lines.append(line)
        return self._caption(), [list(lines[0]), *(list(line.values()) for line in lines)]
