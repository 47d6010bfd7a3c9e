"""What the page is told. tools/protocol.py turns these, and the commands, into TypeScript.

A card is its two-letter code, such as "TH", and a move is a card or "draw". Deal and round
numbers travel as text, since the largest do not fit a JavaScript number.
"""

from collections.abc import Sequence
from typing import Literal, TypedDict

Switch = Literal["explore", "show_odds", "winnable_only", "four_colour"]
Difficulty = Literal["any", "gentle", "fair", "tough"]


class CardArt(TypedDict):
    name: str
    face: str
    ink: str


class Deck(TypedDict):
    """What never changes: the cards' drawings and names, the choice of rules, a sample board."""

    shapes: str
    back: str
    cards: dict[str, CardArt]
    rules: Sequence[str]
    layouts: Sequence[str]
    example: str


class Options(TypedDict):
    explore: bool
    show_odds: bool
    winnable_only: bool
    four_colour: bool
    allow_hints: bool
    allow_odds: bool
    difficulty: Difficulty


class Message(TypedDict):
    text: str
    tone: Literal["note", "refusal"]
    shake: str | None


class Slow(TypedDict, total=False):
    """An answer that is worked out in the background. Until it comes, it is pending."""

    pending: bool
    progress: float
    error: str


class Hint(Slow, total=False):
    move: str | None
    reason: str


class Chance(Slow, total=False):
    win: float
    exact: bool


class Odds(Chance, total=False):
    byMove: dict[str, float]


class Explore(Slow, total=False):
    stock: Sequence[str]
    scores: dict[str, int]
    best: int
    verdict: Literal["winnable", "lost", "never"]
    lastWinnable: int


class Moment(TypedDict):
    """A place in a review that is worth a look."""

    place: int
    label: str
    text: str
    better: str | None


class Review(Slow, total=False):
    """`chances` has one for each position. Of each step between them, `decisions` has the part
    that the choice made, and the rest is luck. `place` is set while the reviewed line is shown.
    """

    chances: list[Chance]
    decisions: list[float]
    summary: str
    entries: list[Moment]
    place: int


class ExpertScores(Slow, total=False):
    scores: list[int]


class Performance(Slow, total=False):
    """How well the finished game was played, and how lucky it was."""

    text: str


class History(Slow, total=False):
    """`trend` is a running accuracy, oldest first. `accuracies` is by the id of a saved game."""

    summary: str
    trend: list[float]
    accuracies: dict[str, str]


class Practice(TypedDict):
    """The odds of each move, and the best, are given once one has been `tried`."""

    solved: int
    total: int
    source: str
    explanation: str
    odds: dict[str, Chance]
    best: str | None
    tried: str | None
    hasNext: bool
    isAside: bool


class Scorecard(TypedDict):
    number: str
    hole: int
    holes: int
    par: int
    scores: Sequence[int]
    total: int
    toPar: int
    isOver: bool


class Replay(TypedDict):
    title: str
    isSideLine: bool


class Entry(TypedDict):
    """While a real game is being entered: the pile that takes the next card. The waste is last."""

    pile: int
    isComplete: bool


class SavedGame(TypedDict):
    id: str
    name: str
    standing: str
    time: str
    isFinished: bool


class Saved(TypedDict):
    """The player's other games, newest first, and the one that Resume would bring back."""

    games: list[SavedGame]
    offer: SavedGame | None
    isOn: bool
    trouble: str | None


class Board(TypedDict):
    """The table as it stands. The stock's order is in it only while exploring.

    While `waiting`, Python has more to say when asked. During an `errand` it is about to change
    the game. A command names the `scene` that it was meant for. While a card is to be named by
    its rank, `ranks` says how many of each are left. In a replay, `labels` go on moves' cards.
    """

    acknowledged: dict[str, int]
    polls: int
    waiting: bool
    errand: bool
    scene: int
    dealCount: int

    deal: str | None
    rules: str
    rulesSummary: str
    height: int
    columns: Sequence[Sequence[str]]
    waste: Sequence[str]
    plays: Sequence[str]
    stockSize: int
    score: int
    run: int
    ending: Literal["won", "lost"] | None
    place: int
    length: int
    record: str | None
    ranks: dict[str, int] | None
    entry: Entry | None

    standing: str
    spoken: str
    message: Message | None
    messageCount: int

    options: Options
    replay: Replay | None
    player: str | None
    round: Scorecard | None
    saved: Saved
    hint: Hint | None
    labels: dict[str, str]
    odds: Odds | None
    explore: Explore | None
    review: Review | None
    expertScores: ExpertScores | None
    performance: Performance | None
    history: History | None
    practice: Practice | None
