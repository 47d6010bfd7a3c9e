"""A table as the page sees it. Nothing here changes the table or starts any work."""

from typing import Any

from ..engine import art
from ..engine.cards import DECK
from ..engine.game import whole_line
from ..engine.round import HOLES, Round
from ..engine.rules import SUMMARIES
from ..strategies.runner import strategy_name
from . import analysis
from .analysis import Analyst, Question
from .modes import Playing, SideLine, Watching
from .narration import standing
from .protocol import Board, CardArt, Deck, Replay, Saved, Scorecard
from .saved import resumables, subject, unfinished
from .table import Table

_GAMES_LISTED = 8


def deck() -> Deck:
    cards = {
        str(card): CardArt(name=card.name, face=art.face(card), ink=art.INKS[card.suit])
        for card in DECK
    }
    return Deck(shapes=art.definitions(), back=art.back(), cards=cards, rules=dict(SUMMARIES))


def questions(table: Table) -> dict[str, Question]:
    """What each open panel needs to know."""
    game, asked = table.shown, {}
    if "hint" in table.asked and table.options["allow_hints"]:
        asked["hint"] = Question(analysis.hint, game.state.view)
    if table.shows_odds:
        asked["odds"] = Question(analysis.chance, game.state.view)
    if table.is_exploring:
        asked["explore"] = Question(analysis.verdict, game.states)
    if table.reviewed and table.options["allow_odds"]:
        asked["review"] = Question(analysis.review, table.reviewed)
    if (round_ := table.round) and round_.scores:
        # Finished holes only: the expert's score would say something about the stock.
        holes = tuple((number, round_.rules) for number in round_.deals[: len(round_.scores)])
        asked["expert"] = Question(analysis.expert_scores, holes)
    return asked


def snapshot(table: Table, analyst: Analyst, acknowledged: dict[str, int], polls: int) -> Board:
    game, state, narrator = table.shown, table.shown.state, table.narrator
    answers: dict[str, Any] = {
        panel: {**analyst.answer(question)} for panel, question in questions(table).items()
    }
    if "explore" in answers:
        answers["explore"]["stock"] = state.stock
    if "review" in answers and table.reviewed and game.state in table.reviewed.states:
        answers["review"]["place"] = len(game.moves)
    options = table.options.copy()
    options["explore"], options["show_odds"] = table.is_exploring, table.shows_odds
    return Board(
        acknowledged=dict(acknowledged),
        polls=polls,
        waiting=bool(table.errand) or any("pending" in answer for answer in answers.values()),
        errand=bool(table.errand),
        scene=table.scene,
        dealCount=table.deal_count,
        deal=str(game.deal) if game.deal else None,
        rules=game.rules,
        columns=state.columns,
        waste=game.waste,
        plays=state.plays,
        stockSize=state.stock_size,
        score=state.score,
        run=game.run,
        ending="won" if state.is_won else "lost" if state.is_over else None,
        place=len(game.moves),
        length=len(whole_line(game)),
        record=_record(table),
        standing=standing(game),
        spoken=narrator.spoken,
        message=narrator.message,
        messageCount=narrator.count,
        options=options,
        replay=_replay(table),
        player=strategy_name(table.seat.strategy) if table.seat else None,
        round=_scorecard(table.round) if table.round else None,
        saved=_saved(table),
        hint=answers.get("hint"),
        odds=answers.get("odds"),
        explore=answers.get("explore"),
        review=answers.get("review"),
        expertScores=answers.get("expert"),
    )


def _record(table: Table) -> str | None:
    """A record of someone's own deal spells out the stock, so the page gets it on request only."""
    return table.played.record if table.game.deal or "record" in table.asked else None


def _replay(table: Table) -> Replay | None:
    if isinstance(table.mode, SideLine):
        return Replay(title=table.mode.title, isSideLine=True)
    if isinstance(table.mode, Watching):
        whose = f"{table.game.player}’s game" if table.game.player else "a recorded game"
        return Replay(title=f"A replay of {whose}", isSideLine=False)
    return None


def _scorecard(round_: Round) -> Scorecard:
    return Scorecard(
        number=str(round_.number),
        hole=round_.hole,
        holes=HOLES,
        par=round_.par,
        scores=round_.scores,
        total=round_.total,
        toPar=round_.to_par,
        isOver=round_.is_over,
    )


def _saved(table: Table) -> Saved:
    others, offer = table.keeper.others, None
    is_fresh = not whole_line(table.game) and not (table.round and table.round.hole > 1)
    if (is_fresh or table.is_just_loaded) and isinstance(table.mode, Playing) and not table.seat:
        waiting = unfinished(others)
        offer = waiting.get(subject(table.played)) or next(iter(waiting.values()), None)
    return Saved(
        games=[found.listing for found in resumables(others)][:_GAMES_LISTED],
        offer=offer.listing if offer else None,
        isOn=table.keeper.path is not None,
        trouble=table.keeper.trouble,
    )
