"""The beta distribution and Student's, tabulated, since a bare browser has NumPy but no SciPy."""

from functools import lru_cache
from math import sinh, sqrt
from typing import Any, Final

from ..util.libraries import need

_POINTS: Final = 100_001  # enough for seven digits
_REACH: Final = 25  # in spreads, either side of the peak


class Beta:
    """The table is over log-odds, where the density is a smooth hump whatever `a` and `b` are."""

    def __init__(self, a: float, b: float) -> None:
        self._np = np = need("numpy", "working out intervals")
        reach = _REACH * sqrt(1 / a + 1 / b)
        self._log_odds = x = np.log(a / b) + np.linspace(-reach, reach, _POINTS)
        log_density = a * x - (a + b) * np.logaddexp(0, x)
        density = np.exp(log_density - log_density.max())
        self._below = (np.cumsum(density) - density / 2) / density.sum()
        self._shares = 1 / (1 + np.exp(-x))

    def chance_below(self, share: Any) -> Any:
        return self._np.interp(share, self._shares, self._below, 0, 1)

    def quantile(self, chance: Any) -> Any:
        return self._np.interp(chance, self._below, self._shares)

    def log_odds_quantile(self, chance: float) -> float:
        return float(self._np.interp(chance, self._below, self._log_odds))


@lru_cache(maxsize=256)
def student_quantile(chance: float, freedom: int) -> float:
    return sqrt(freedom) * sinh(Beta(freedom / 2, freedom / 2).log_odds_quantile(chance) / 2)
