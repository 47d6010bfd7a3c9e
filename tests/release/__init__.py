"""What each release promised: its interface, its lessons and what users stored with it."""

import json
from pathlib import Path

RECORDED = Path(__file__).parent / "recorded"


def releases():
    return sorted(folder.name for folder in RECORDED.iterdir() if folder.is_dir())


def recorded(release, name):
    return json.loads((RECORDED / release / f"{name}.json").read_text("utf-8"))
