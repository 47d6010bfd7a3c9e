"""Results kept on disk as they come, so that a long benchmark can be stopped and resumed."""

import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import golf_widget as golf

FOLDER = Path(__file__).resolve().parents[1] / ".benchmark_cache"

Result = dict[str, Any]


def results(
    name: str,
    deals: Iterable[int],
    measure: Callable[[golf.State], Result],
    rule_sets: Sequence[str] = golf.RULES,
) -> dict[str, list[Result]]:
    """`measure` of each deal under each rule set. Delete FOLDER after changing the package."""
    path = FOLDER / f"{name}.jsonl"
    FOLDER.mkdir(parents=True, exist_ok=True)
    lines = path.read_text().splitlines() if path.exists() else []
    done = {(rules, deal): result for rules, deal, result in map(json.loads, lines)}
    found: dict[str, list[Result]] = {rules: [] for rules in rule_sets}
    for deal in deals:
        for rules in rule_sets:
            if (rules, deal) not in done:
                done[rules, deal] = measure(golf.deal(deal, rules))
                with path.open("a") as file:
                    file.write(json.dumps([rules, deal, done[rules, deal]]) + "\n")
            found[rules].append(done[rules, deal])
    return found
