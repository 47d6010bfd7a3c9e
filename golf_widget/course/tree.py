"""Every way that a small endgame can go, drawn as a tree that grows to the right."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Final

from ..engine.art import INKS
from ..engine.cards import Card, Move
from ..engine.conversions import StateLike, as_state
from ..engine.errors import GolfError
from ..engine.picture import Drawable
from ..engine.state import State

MAX_NODES: Final = 200

_STEP_X, _STEP_Y, _MARGIN, _WIDTH, _HEIGHT = 84, 34, 16, 56, 26
_SYMBOLS = str.maketrans({"C": "♣", "D": "♦", "H": "♥", "S": "♠", "T": "10"})


@dataclass
class _Node:
    move: Move | None
    state: State
    depth: int
    row: int
    children: list[_Node] = field(default_factory=list)

    def walk(self) -> Iterator[_Node]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def outcome(self) -> str:
        return f"{'won' if self.state.is_won else 'lost'}, score {self.state.score}"


class SearchTree(Drawable):
    def __init__(self, root: _Node) -> None:
        self._nodes = list(root.walk())

    def __len__(self) -> int:
        return len(self._nodes)

    def __repr__(self) -> str:
        return "\n".join(
            f"{'  ' * node.depth}{node.move or 'start'}{f' ({node.outcome})' * node.state.is_over}"
            for node in self._nodes
        )

    def _repr_svg_(self) -> str:
        width = 2 * _MARGIN + (max(node.depth for node in self._nodes) + 1) * _STEP_X + 90
        height = 2 * _MARGIN + self._nodes[-1].row * _STEP_Y + _HEIGHT
        edges = [_edge(node, child) for node in self._nodes for child in node.children]
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'width="{width}" height="{height}" font-family="system-ui,sans-serif" font-size="15">'
            f'<rect width="{width}" height="{height}" rx="10" fill="#17653f"/>'
            f"{''.join(edges)}{''.join(map(_box, self._nodes))}</svg>"
        )


def search_tree(state: StateLike) -> SearchTree:
    """Every line of play from an endgame. It displays as a picture; `len` counts its positions."""
    made, row = count(1), 0

    def grow(move: Move | None, state: State, depth: int) -> _Node:
        nonlocal row
        if next(made) > MAX_NODES:
            raise GolfError(f"this tree has over {MAX_NODES} positions: try a smaller endgame")
        node = _Node(move, state, depth, row)
        node.children = [grow(move, state.after(move), depth + 1) for move in state.moves]
        row += state.is_over
        return node

    return SearchTree(grow(None, as_state(state, "search_tree"), 0))


def _corner(node: _Node) -> tuple[int, int]:
    return _MARGIN + node.depth * _STEP_X, _MARGIN + node.row * _STEP_Y


def _edge(parent: _Node, child: _Node) -> str:
    (x, y), (child_x, child_y) = _corner(parent), _corner(child)
    wins = any(node.state.is_won for node in child.walk())
    look = 'stroke="#ffd75e" stroke-width="4"' if wins else 'stroke="#8fbfa4" stroke-width="1.5"'
    path = f"M{x + _WIDTH} {y + _HEIGHT // 2}h14V{child_y + _HEIGHT // 2}H{child_x}"
    return f'<path d="{path}" fill="none" stroke-linejoin="round" {look}/>'


def _box(node: _Node) -> str:
    x, y = _corner(node)
    label, paper, ink = str(node.move or "start"), "#21468b" if node.move else "#0e4229", "#fff"
    if isinstance(node.move, Card):
        label, paper, ink = f"{label.translate(_SYMBOLS)}\ufe0e", "#fffefa", INKS[node.move.suit]
    box = (
        f'<rect x="{x}" y="{y}" width="{_WIDTH}" height="{_HEIGHT}" rx="5" fill="{paper}"/>'
        f'<text x="{x + _WIDTH // 2}" y="{y + 18}" text-anchor="middle" fill="{ink}">{label}</text>'
    )
    if not node.state.is_over:
        return box
    look = 'fill="#ffd75e" font-weight="bold"' if node.state.is_won else 'fill="#d3eadc"'
    return f'{box}<text x="{x + _WIDTH + 8}" y="{y + 18}" {look}>{node.outcome}</text>'
