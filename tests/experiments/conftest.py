import pytest

import golf_widget as golf
from golf_widget.experiments import parallel
from golf_widget.strategies import ceiling, leftmost, longest_run


@pytest.fixture(scope="session")
def results():
    return golf.compare([leftmost, longest_run, ceiling], deals=100, workers=1)


@pytest.fixture
def eager_workers(monkeypatch):
    """Treat every job as long enough to share out."""
    monkeypatch.setattr(parallel, "TRIAL", 0)
    monkeypatch.setattr(parallel, "WORTH_WORKERS", 0)
