"""How fast the environments step, and that a player can learn in them with NumPy alone.

    python benchmarks/learning.py speed     the vector environment beside SyncVectorEnv
    python benchmarks/learning.py train     a value network, by temporal differences [--seed N]

Set OMP_NUM_THREADS=1 to keep NumPy to one core.
"""

import argparse
import time
from statistics import median
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

import golf_widget as golf
from golf_widget.strategies import from_policy, weighted

Array = NDArray[Any]

GOLF = "golf_widget.gym:Golf-v0"
GAMES_AT_ONCE, STEPS, FEATURES, HIDDEN = 256, 3000, 21, 32
FITS = np.array([[bool(a and b) and golf.fits(a, b) for a in range(14)] for b in range(14)])
NEIGHBOURS = FITS[1:, 1:].astype(np.float32)


def steps_a_second(mode: str, games: int, steps: int) -> float:
    """Of random legal play. Choosing the actions is not timed."""
    envs, rng = gymnasium.make_vec(GOLF, games, vectorization_mode=mode), np.random.default_rng(0)
    (_, info), seconds = envs.reset(seed=0), 0.0
    for _ in range(steps):
        actions = (info["action_mask"] * rng.random((games, 8))).argmax(axis=1)
        began = time.perf_counter()
        info = envs.step(actions)[-1]
        seconds += time.perf_counter() - began
    return games * steps / seconds


def speed() -> None:
    pairs = [
        (steps_a_second("sync", 1024, 100), steps_a_second("vector_entry_point", 1024, 1000))
        for _ in range(5)
    ]
    ratios = [vector / plain for plain, vector in pairs]
    plain, vector = (median(rates) for rates in zip(*pairs, strict=True))
    print(f"1,024 games: SyncVectorEnv {plain:,.0f} steps a second, the vector one {vector:,.0f}")
    print(f"ratio {median(ratios):.1f} ({min(ratios):.1f} to {max(ratios):.1f} in five runs)")


def stops(seen: Array, masks: Array) -> tuple[Array, Array, Array]:
    """Wherever a run could stop, for a draw: its game, its first action, and the columns then."""
    games, first = np.flatnonzero(masks.any(axis=1)), None
    columns, top = seen[games, :49].reshape(-1, 7, 7)[:, :, :6].astype(np.int8), seen[games, 49]
    found = [(games, np.full(len(games), 7), columns)]
    while len(games):
        rows, actions = np.nonzero(FITS[top[:, None], columns[:, :, 0]])
        first = actions if first is None else first[rows]
        heights = np.count_nonzero(columns, axis=2)[rows] @ 8 ** np.arange(7)
        key = ((games[rows] * 8 + first) * 8 + actions) * 8**7 + heights
        _, once = np.unique(key, return_index=True)
        rows, actions, first, each = rows[once], actions[once], first[once], np.arange(len(once))
        games, columns, top = games[rows], columns[rows], columns[rows, actions, 0]
        columns[each, actions, :-1] = columns[each, actions, 1:]
        found.append((games, first, columns))
    games, first, columns = map(np.concatenate, zip(*found, strict=True))
    return games, first, columns


def features(columns: Array, unseen: Array) -> Array:
    """The table just before a draw, as seen from each rank: shape (tables, 13, FEATURES)."""
    rows = np.arange(len(columns))

    def tally(ranks: Array) -> Array:
        cells = (14 * rows[:, None] + ranks.reshape(len(rows), -1)).ravel()
        counts = np.bincount(cells, minlength=14 * len(rows)).reshape(-1, 14)
        return counts[:, 1:].astype(np.float32)

    links = FITS[columns[:, :, :-1], columns[:, :, 1:]]  # a card that fits on the one covering it
    heights = np.count_nonzero(columns, axis=2)
    own = [
        *(tally(columns[:, :, depth]) for depth in range(3)),
        *(tally(columns[:, :, 3:]), tally(columns[:, :, 1:] * links)),
        *(tally(columns[:, :, 0] * links[:, :, 0]), tally(columns[:, :, 0] * (heights > 2))),
        unseen,
    ]
    near = [counts @ NEIGHBOURS for counts in own]
    overall = [unseen.sum(axis=1) / 6, heights.sum(axis=1) / 12, (heights**2).sum(axis=1) / 40]
    found = np.empty((FEATURES, len(rows), 13), np.float32)
    found[:-3] = [*own, *near, near[0] @ NEIGHBOURS / 2, near[-1] @ NEIGHBOURS / 2]
    found[-3:] = np.array(overall)[:, :, None] - 1
    return np.ascontiguousarray(found.transpose(1, 2, 0))


class Network:
    """It estimates the chance to win. Under easy rules all ranks are alike, so one layer looks
    at each rank in the same way, and a second at the sum of what it found. Adam trains it."""

    def __init__(self, rng: np.random.Generator) -> None:
        shapes = [(FEATURES, HIDDEN), (HIDDEN,), (HIDDEN, HIDDEN), (HIDDEN,), (HIDDEN,), (1,)]
        self.weights = [rng.normal(0, 0.15, shape).astype(np.float32) for shape in shapes]
        self._moments = [[np.zeros_like(w), np.zeros_like(w)] for w in self.weights]

    def forward(self, x: Array) -> tuple[Array, Array, Array, Array]:
        first, first_bias, second, second_bias, last, last_bias = self.weights
        by_rank = np.maximum(x.reshape(-1, FEATURES) @ first + first_bias, 0).reshape(
            -1, 13, HIDDEN
        )
        pooled = np.einsum("trh->th", by_rank) / 4
        hidden = np.maximum(pooled @ second + second_bias, 0)
        return by_rank, pooled, hidden, 0.5 + 0.5 * np.tanh(0.5 * (hidden @ last + last_bias))

    def learn(self, x: Array, targets: Array, rate: float) -> None:
        by_rank, pooled, hidden, values = self.forward(x)
        error = ((values - targets) / len(x)).astype(np.float32)
        outer = np.outer(error, self.weights[4]) * (hidden > 0)
        inner = ((outer @ self.weights[2].T / 4)[:, None] * (by_rank > 0)).reshape(-1, HIDDEN)
        slopes = [
            *(x.reshape(-1, FEATURES).T @ inner, inner.sum(axis=0)),
            *(pooled.T @ outer, outer.sum(axis=0)),
            *(error @ hidden, error.sum(keepdims=True)),
        ]
        for weight, (mean, square), slope in zip(self.weights, self._moments, slopes, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            weight -= rate * mean / (np.sqrt(square) + 1e-8)

    def rate(self, seen: Array, masks: Array, near_miss: float = 0.05) -> tuple[Array, Array]:
        """Each action is worth the best stop that it leads to. Also gives the features now."""
        values, now = np.zeros(masks.shape), np.zeros((len(seen), 13, FEATURES), np.float32)
        if masks.any():
            games, first, columns = stops(seen, masks)
            x = features(columns, unseen := seen[games, 50:63].astype(np.float32))
            left = np.count_nonzero(columns, axis=(1, 2))
            is_end = (left == 0) | ~unseen.any(axis=1)
            np.maximum.at(
                values, (games, first), np.where(is_end, near_miss**left, self.forward(x)[-1])
            )
            now[games[first == 7]] = x[first == 7]
        return np.where(masks, values, -1), now


def train(seed: int) -> Network:
    """The value before each draw is pulled towards that of the best move after it."""
    envs = gymnasium.make_vec(GOLF, GAMES_AT_ONCE, vectorization_mode="vector_entry_point")
    (seen, info), network = envs.reset(seed=seed), Network(np.random.default_rng(seed))
    values, now = network.rate(seen, info["action_mask"])
    for step in range(STEPS):
        # At first wins are too rare to learn from, so a near miss counts for something.
        near_miss = max(0.8 - 2 * step / STEPS, 0.05)
        actions, before = values.argmax(axis=1), now
        seen, _, is_over, _, info = envs.step(actions)
        values, now = network.rate(seen, info["action_mask"], near_miss)
        targets = np.where(is_over, near_miss ** np.maximum(info["score"], 0), values.max(axis=1))
        if (drew := actions == 7).any():
            network.learn(before[drew], targets[drew], 0.008 * (1.02 - step / STEPS))
    return network


def learn_and_play(seed: int) -> None:
    began, processor = time.perf_counter(), time.process_time()
    network = train(seed)
    seconds, used = time.perf_counter() - began, time.process_time() - processor
    print(
        f"{GAMES_AT_ONCE * STEPS:,} steps in {seconds:.0f} s, with {used:.0f} s of processor time"
    )
    learner = from_policy(lambda seen, mask: network.rate(seen[None], mask[None])[0])
    print(golf.compare({"network": learner, "weighted()": weighted()}, 2000, workers=1))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["speed", "train"])
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    speed() if options.part == "speed" else learn_and_play(options.seed)
