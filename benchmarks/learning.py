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
GAMES_AT_ONCE, STEPS, HIDDEN = 512, 4000, 48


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


def features(seen: Array, actions: Array) -> Array:
    """Of the position after each action, but before a drawn card is seen. Rules are easy."""
    rows, plays = np.arange(len(seen)), actions < 7
    columns, unseen = seen[:, :49].reshape(-1, 7, 7)[:, :, :6].astype(np.int8), seen[:, 50:63]
    top = np.where(plays, columns[rows, actions % 7, 0], 0)
    games, column = rows[plays], actions[plays]
    columns[games, column, :-1] = columns[games, column, 1:]

    def tally(ranks: Array) -> Array:
        cells = (14 * rows[:, None] + ranks.reshape(len(rows), -1)).ravel()
        return np.bincount(cells, minlength=14 * len(rows)).reshape(-1, 14)[:, 1:]

    def beside(counts: Array) -> Array:
        return counts[:, np.arange(-1, 12)] + counts[:, np.arange(1, 14) % 13]

    exposed, second, left = tally(columns[:, :, 0]), tally(columns[:, :, 1]), tally(columns)
    heights, stock = np.count_nonzero(columns, axis=2), unseen.sum(axis=1)
    gaps = np.abs(columns[:, :, 1:] - columns[:, :, :-1]) * (columns[:, :, 1:] > 0)
    links = (gaps == 1) | (gaps == 12)
    on_top = tally(top)
    fit = (beside(on_top) > 0) * exposed
    fits = np.isin(np.abs(columns[:, :, 0] - top[:, None]), (1, 12)) & plays[:, None]
    spare_hosts = beside(left + unseen + on_top) - left
    found = [
        *(left.sum(axis=1) / 12, stock / 6, plays, heights.max(axis=1) / 3),
        *((heights == height).sum(axis=1) / 3 for height in range(6)),
        *(fit.sum(axis=1), (fit * beside(exposed)).sum(axis=1) / 2),
        (fits & links[:, :, 0]).sum(axis=1),
        (unseen * (beside(exposed) > 0)).sum(axis=1) / np.maximum(stock, 1),
        (exposed * (beside(unseen) == 0)).sum(axis=1) / 2,
        (second * (beside(unseen) == 0)).sum(axis=1) / 2,
        (left * (beside(unseen) == 0)).sum(axis=1) / 5,
        *((exposed > 0).sum(axis=1) / 4, (exposed * beside(exposed)).sum(axis=1) / 6),
        (second * beside(exposed)).sum(axis=1) / 6,
        *(links.sum(axis=(1, 2)) / 3, links[:, :, 0].sum(axis=1)),
        *(((spare_hosts < few) & (left > 0)).sum(axis=1) for few in range(4)),
        (left**2 / (beside(left + unseen) + 1)).sum(axis=1) / 5,
        (left * beside(left)).sum(axis=1) / (left.sum(axis=1) + 1) / 3,
        (left / (beside(unseen) + 1)).sum(axis=1) / 6,
    ]
    return np.array(found, np.float32).T


class Network:
    """One hidden layer that estimates the chance to win, trained with Adam."""

    def __init__(self, inputs: int, rng: np.random.Generator) -> None:
        shapes = [(inputs, HIDDEN), (HIDDEN,), (HIDDEN,), (1,)]
        self.weights = [rng.normal(0, 0.15, shape).astype(np.float32) for shape in shapes]
        self._moments = [[np.zeros_like(w), np.zeros_like(w)] for w in self.weights]

    def forward(self, x: Array) -> tuple[Array, Array]:
        first, bias, second, last_bias = self.weights
        hidden = np.maximum(x @ first + bias, 0)
        return hidden, 0.5 + 0.5 * np.tanh(0.5 * (hidden @ second + last_bias))

    def learn(self, x: Array, targets: Array, rate: float) -> None:
        hidden, values = self.forward(x)
        error = (values - targets) / len(x)
        inner = np.outer(error, self.weights[2]) * (hidden > 0)
        slopes = [x.T @ inner, inner.sum(axis=0), error @ hidden, error.sum(keepdims=True)]
        for weight, (mean, square), slope in zip(self.weights, self._moments, slopes, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            weight -= rate * mean / (np.sqrt(square) + 1e-8)

    def rate(self, seen: Array, masks: Array) -> tuple[Array, Array]:
        """The value of every legal action in these games, and the features behind it."""
        games, actions = np.nonzero(masks)
        values = np.full(masks.shape, -1, np.float32)
        inputs = np.zeros((*masks.shape, len(self.weights[0])), np.float32)
        inputs[games, actions] = x = features(seen[games], actions)
        values[games, actions] = self.forward(x)[1]
        return values, inputs


def train(seed: int) -> Network:
    """Each move's value is pulled towards that of the best move after it, or towards the result."""
    envs = gymnasium.make_vec(GOLF, GAMES_AT_ONCE, vectorization_mode="vector_entry_point")
    seen, info = envs.reset(seed=seed)
    network = Network(features(seen, np.full(len(seen), 7)).shape[1], np.random.default_rng(seed))
    values, inputs = network.rate(seen, info["action_mask"])
    for step in range(STEPS):
        actions, in_play = values.argmax(axis=1), info["action_mask"].any(axis=1)
        chosen = inputs[np.arange(len(seen)), actions]
        seen, _, is_over, _, info = envs.step(actions)
        values, inputs = network.rate(seen, info["action_mask"])
        # At first wins are too rare to learn from, so a near miss counts for something.
        near_miss = 0.8 * max(1 - 2 * step / STEPS, 0.3)
        targets = np.where(is_over, near_miss ** np.maximum(info["score"], 0), values.max(axis=1))
        if in_play.any():
            network.learn(chosen[in_play], targets[in_play], 0.01 * (1.02 - step / STEPS))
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
