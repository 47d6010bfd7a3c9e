"""A small kernel is added to a copy of the package, so that compiling it takes a moment."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import golf_widget

pytest.importorskip("numba")

KERNEL = """
from .backend.compiled import compiled
from .backend.toy_lanes import WIDTH

@compiled
def kernel():
    return WIDTH
"""
FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({0}, {0}))"


@pytest.fixture
def solver(tmp_path):
    skipped = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(golf_widget.__file__).parent, tmp_path / "golf_widget", ignore=skipped)
    folder = tmp_path / "golf_widget" / "solver"
    (folder / "toy.py").write_text(KERNEL, "utf-8")
    set_width(folder, 1)
    return folder


def set_width(solver, width):
    (solver / "backend" / "toy_lanes.py").write_text(f"WIDTH = {width}", "utf-8")


def run(solver, before="", **settings):
    """The kernel's answer in a new process, and whether it came from the cache."""
    code = f"{before}\nfrom golf_widget.solver.toy import kernel\n"
    code += "print(kernel(), 'cached' if kernel.stats.cache_hits else 'compiled')"
    env = os.environ | {"NUMBA_CACHE_DIR": "", **settings}
    command = [sys.executable, "-B", "-c", code]
    return subprocess.check_output(command, cwd=solver.parents[1], env=env, text=True).strip()


def test_an_upgrade_of_a_helper_alone_is_noticed(solver):
    assert [run(solver), run(solver)] == ["1 compiled", "1 cached"]
    set_width(solver, 2)
    assert [run(solver), run(solver)] == ["2 compiled", "2 cached"]


@pytest.mark.parametrize(
    ("files", "damage"),
    [
        ("*.nbi", lambda data: data[: len(data) // 2]),
        ("*.nbc", lambda data: data[: len(data) // 2]),
        ("*.nbc", lambda data: data[:500] + bytes(500) + data[1000:]),
    ],
    ids=["index cut", "code cut", "code zeroed"],
)
def test_a_damaged_file_is_made_again(solver, files, damage):
    run(solver)
    [path] = solver.rglob(files)
    path.write_bytes(damage(path.read_bytes()))
    assert [run(solver), run(solver)] == ["1 compiled", "1 cached"]


@pytest.mark.skipif(os.name != "posix", reason="limits the size of files")
def test_a_full_disk_leaves_no_old_kernel_in_force(solver):
    assert run(solver, FULL_DISK.format(0)) == "1 compiled"
    run(solver)
    set_width(solver, 2)
    assert run(solver, FULL_DISK.format(2000)) == "2 compiled"  # room for the index alone
    assert run(solver) == "2 compiled"


@pytest.mark.skipif(sys.platform != "linux", reason="moves the user's cache")
def test_a_read_only_install_uses_the_home_or_else_no_cache(solver, tmp_path):
    blocked = solver / "__pycache__"
    blocked.touch()  # a file in a folder's place stops root too
    for home, second in [(tmp_path / "home", "1 cached"), (blocked, "1 compiled")]:
        settings = {"HOME": str(home), "XDG_CACHE_HOME": str(home / ".cache")}
        assert [run(solver, **settings), run(solver, **settings)] == ["1 compiled", second]
