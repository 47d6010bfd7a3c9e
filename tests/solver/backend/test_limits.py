import pytest

import golf_widget as golf
from golf_widget.solver.backend import limits
from golf_widget.strategies import leftmost


@pytest.mark.parametrize(
    ("groups", "files", "cores"),
    [
        ("", {}, 64),
        ("0::/hub/pupil", {"hub/pupil/cpu.max": "max 100000", "hub/cpu.max": "150000 100000"}, 2),
        ("0::/hub/pupil", {"hub/pupil/cpu.max": "50000 100000", "hub/other/cpu.max": "1 1"}, 1),
        ("0::/pupil", {"pupil/cpu.max": "max 100000"}, 64),
        ("3:cpu,cpuacct:/a", {"cpu/a/cpu.cfs_quota_us": "30", "cpu/a/cpu.cfs_period_us": "10"}, 3),
        ("3:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 64),
    ],
)
def test_of_many_cores_on_show_only_those_granted_count(
    tmp_path, monkeypatch, groups, files, cores
):
    monkeypatch.setattr("joblib.cpu_count", lambda: 64)
    files = {f"sys/fs/cgroup/{name}": f"{text}\n" for name, text in files.items()}
    for name, text in {"proc/self/cgroup": groups, **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    assert limits.usable_cores(tmp_path) == cores


def test_results_that_would_not_fit_are_refused_at_once(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "free_memory", lambda: 700 * 10**6)
    with pytest.raises(golf.GolfError, match=r"2,000,000 games needs .* only 0\.70 GB is free"):
        golf.compare([leftmost, leftmost], 1_000_000)
    golf.compare(leftmost, 100).save(tmp_path / "r.csv")
    monkeypatch.setattr(limits, "free_memory", lambda: 100_000)
    with pytest.raises(golf.GolfError, match=r"loading .*r\.csv needs about"):
        golf.Results.load(tmp_path / "r.csv")
