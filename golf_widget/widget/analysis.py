"""Hints, odds, verdicts and reviews, as the page shows them.

Each method takes None when its panel is closed. Otherwise it returns at once, with the answer,
an "error", or "pending" while a worker is still at it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable
from itertools import takewhile
from typing import Any

from ..engine.deals import deal, random_deal_number
from ..engine.game import Game
from ..engine.round import Round
from ..engine.state import State
from ..engine.view import View
from ..solver.solve import first_lost, scores_by_move, solve
from ..strategies.runner import play
from .background import Job, Worker

Panel = dict[str, Any]

_MISTAKES_LISTED = 4


def winnable_deal(rules: str) -> int:
    while not solve(deal(number := random_deal_number(), rules)).winnable:
        pass
    return number


class Analyst:
    def __init__(self) -> None:
        self._workers: defaultdict[str, Worker] = defaultdict(Worker)
        self._shown_pending: set[str] = set()
        self._expert_scores: dict[tuple[int, str], int] = {}

    @property
    def is_waiting(self) -> bool:
        """Was any panel last reported as pending?"""
        return bool(self._shown_pending)

    def hint(self, state: State | None) -> Panel | None:
        if state is None:
            return self._drop("hint")
        view = state.view
        return {"plays": view.plays} | self._ask("hint", view, lambda _: _hint(view))

    def odds(self, state: State | None) -> Panel | None:
        if state is None:
            return self._drop("odds")
        view = state.view
        return self._ask("odds", view, lambda _: _odds(view))

    def explore(self, game: Game | None) -> Panel | None:
        if game is None:
            return self._drop("explore")
        states = game.states
        return {"stock": states[-1].stock} | self._ask(
            "explore", states, lambda _: _verdict(states)
        )

    def review(self, game: Game | None) -> Panel | None:
        if game is None:
            return self._drop("review")
        return self._ask("review", game.states, lambda job: _review(game, job))

    def expert_scores(self, round_: Round | None) -> Panel | None:
        """Only for finished holes: the expert's score would say something about the stock."""
        if round_ is None:
            self._expert_scores = {}
            return self._drop("expert")
        holes = tuple((number, round_.rules) for number in round_.deals[: len(round_.scores)])
        known = self._expert_scores

        def play_holes(job: Job) -> Panel:
            from ..strategies.expert import expert

            for hole in holes:
                job.report(0)
                if hole not in known:
                    known[hole] = play(expert, *hole).score
            return {}

        status = self._ask("expert", holes, play_holes) if holes else self._drop("expert")
        scores = [known[hole] for hole in takewhile(known.__contains__, holes)]
        return {"scores": scores} | (status or {})

    def catch_up(self) -> None:
        for worker in self._workers.values():
            worker.catch_up()

    def close(self) -> None:
        for kind in self._workers:
            self._drop(kind)

    def _ask(self, kind: str, question: Hashable, work: Callable[[Job], Panel]) -> Panel:
        job = self._workers[kind].ask(question, work)
        if not job.done:
            self._shown_pending.add(kind)
            return {"pending": True, "progress": job.progress}
        self._shown_pending.discard(kind)
        return dict(job.answer) if job.error is None else {"error": job.error}

    def _drop(self, kind: str) -> Panel | None:
        self._workers[kind].drop()
        self._shown_pending.discard(kind)
        return None


def _hint(view: View) -> Panel:
    from ..strategies.hints import hint

    advice = hint(view)
    return {"move": advice.move, "reason": advice.reason}


def _odds(view: View) -> Panel:
    from ..solver.odds import odds

    chance = odds(view)
    return {"win": chance.win, "exact": chance.exact}


def _verdict(states: tuple[State, ...]) -> Panel:
    scores = scores_by_move(states[-1])
    best = min(scores.values(), default=states[-1].score)
    if best <= 0:
        return {"scores": scores, "best": best, "verdict": "winnable"}
    lost_after = first_lost(states[:-1])  # the last is known to be lost
    verdict = "lost" if lost_after else "never"
    return {"scores": scores, "best": best, "verdict": verdict, "lastWinnable": lost_after - 1}


def _review(game: Game, job: Job) -> Panel:
    from ..solver.review import review

    found = review(game, on_progress=lambda done, total: job.report(done / total))
    entries = [
        {"place": move.number - 1, "label": str(rank), "text": str(move), "better": move.better}
        for rank, move in enumerate(found.mistakes[:_MISTAKES_LISTED], 1)
    ]
    summary = [found.summary] if entries else [found.summary, "No mistakes found."]
    if found.lost_after:
        place = found.lost_after - 1
        entries.append({"place": place, "label": "✗", "text": found.verdict, "better": None})
    elif not game.state.is_won:
        summary.append(found.verdict)
    return {
        "chances": [chance._asdict() for chance in found.chances],
        "decisions": [move.decision for move in found.moves],
        "summary": " ".join(summary),
        "entries": entries,
    }
