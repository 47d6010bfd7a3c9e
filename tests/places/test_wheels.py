"""Installing never builds anything, on any common computer. These ask the package index."""

import subprocess
import sys

import pytest
from support.notebooks import ROOT

WITH_NUMBA = [
    "x86_64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
]


def resolved(platform, python, *options):
    """The version of each package that would be installed."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--no-annotate"]
    command += ["--no-header", "--python-platform", platform, "--python-version", python]
    done = subprocess.run(
        [*command, *options, ROOT / "pyproject.toml"], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return dict(line.split("==") for line in done.stdout.splitlines())


@pytest.mark.parametrize(
    ("platform", "python"),
    [
        *((platform, "3.12") for platform in (*WITH_NUMBA, "aarch64-pc-windows-msvc")),
        ("x86_64-apple-darwin", "3.14"),
    ],
)
def test_there_is_a_wheel_of_everything(platform, python):
    wheels = resolved(platform, python, "--only-binary", ":all:")
    is_too_new = (platform, python) == ("x86_64-apple-darwin", "3.14")
    assert ("numba" in wheels) == (platform in WITH_NUMBA and not is_too_new)
    # pip takes the newest version even if it must be built, so that must be the one with a wheel.
    newest = resolved(platform, python, "--offline")
    assert [newest.get(name) for name in ("numba", "llvmlite")] == [
        wheels.get(name) for name in ("numba", "llvmlite")
    ]
