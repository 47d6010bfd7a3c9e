"""How much more memory this process can take before the system would kill it."""

import re
from collections.abc import Iterator
from pathlib import Path

# Where a control group keeps its limit, its use, and the part of that use that is only cache.
_CONTROL_FILES = (
    ("sys/fs/cgroup", "memory.max", "memory.current", "inactive_file"),
    (
        "sys/fs/cgroup/memory",
        "memory.limit_in_bytes",
        "memory.usage_in_bytes",
        "total_inactive_file",
    ),
)


def free_memory(root: Path = Path("/")) -> int | None:
    """In bytes, on Linux. Other systems give None: they swap or refuse rather than kill."""
    machine = _number(root / "proc/meminfo", "MemAvailable:")
    return min([*([] if machine is None else [1024 * machine]), *_allowances(root)], default=None)


def _allowances(root: Path) -> Iterator[int]:
    """What is left of each limit that a container or a JupyterHub has set."""
    for line in _text(root / "proc/self/cgroup").splitlines():
        group = Path(line.split(":", 2)[-1].lstrip("/"))
        for mount, limit_file, usage_file, cache_key in _CONTROL_FILES:
            for folder in (root / mount / place for place in (group, *group.parents)):
                limit = _number(folder / limit_file)
                if limit is not None:
                    cache = _number(folder / "memory.stat", cache_key) or 0
                    yield max(limit - (_number(folder / usage_file) or 0) + cache, 0)


def _number(path: Path, label: str = "") -> int | None:
    found = re.search(rf"^{label}\s*(\d+)", _text(path), re.MULTILINE)
    return int(found[1]) if found else None


def _text(path: Path) -> str:
    try:
        return path.read_text()
    except OSError:
        return ""
