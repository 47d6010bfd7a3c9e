"""What the page is told. js/src/protocol.ts describes the same data."""

from dataclasses import asdict
from typing import Any

from ..engine import art
from ..engine.cards import DECK
from ..engine.round import HOLES, Round
from ..engine.rules import SUMMARIES
from ..strategies.runner import strategy_name
from .narration import standing
from .scene import Scene


def deck() -> dict[str, Any]:
    """The parts that never change: the cards' drawings and names, and the rule sets in brief."""
    return {
        "shapes": art.definitions(),
        "back": art.back(),
        "cards": {
            card: {"name": card.name, "face": art.face(card), "ink": art.INKS[card.suit]}
            for card in DECK
        },
        "rules": SUMMARIES,
    }


def snapshot(scene: Scene) -> dict[str, Any]:
    """The table as it stands. The stock's order is in it only while exploring."""
    table, game, state, analyst = scene.table, scene.game, scene.game.state, scene.analyst
    exploring = table.explore and table.allow_hints
    odds_shown = table.show_odds and table.allow_odds
    return {
        "dealCount": scene.deal_count,
        "deal": game.deal and str(game.deal),  # as text: the largest do not fit a JS number
        "rules": game.rules,
        "columns": state.columns,
        "waste": game.waste,
        "stockSize": state.stock_size,
        "cardsLeft": state.cards_left,
        "score": state.score,
        "run": game.run,
        "ending": "won" if state.is_won else "lost" if state.is_over else None,
        "place": len(game.moves),
        "length": len(game.moves) + len(game.undone),
        "standing": standing(game),
        "spoken": scene.spoken,
        "message": scene.message and asdict(scene.message),
        "messageCount": scene.message_count,
        "record": _record(scene),
        "options": {
            "explore": exploring,
            "show_odds": odds_shown,
            "replay": table.replay,
            "winnable_only": table.winnable_only,
            "four_colour": table.four_colour,
            "allow_hints": table.allow_hints,
            "allow_odds": table.allow_odds,
        },
        "player": scene.player and strategy_name(scene.player.strategy),
        "round": scene.round and _scorecard(scene.round),
        "hint": analyst.hint(state if scene.wants_hint and table.allow_hints else None),
        "odds": analyst.odds(state if odds_shown else None),
        "explore": analyst.explore(game if exploring else None),
        "review": analyst.review(scene.reviewed if table.allow_odds else None),
        "expertScores": analyst.expert_scores(scene.round),
        "errand": scene.errand is not None,
        "waiting": scene.errand is not None or analyst.is_waiting,
    }


def _record(scene: Scene) -> str | None:
    """A record of someone's own deal spells out the stock, so the page gets it on request only."""
    if scene.round:
        return scene.round.record
    return scene.game.record if scene.game.deal or scene.wants_record else None


def _scorecard(round_: Round) -> dict[str, Any]:
    return {
        "number": str(round_.number),
        "hole": round_.hole,
        "holes": HOLES,
        "par": round_.par,
        "scores": round_.scores,
        "total": round_.total,
        "toPar": round_.to_par,
        "isOver": round_.is_over,
    }
