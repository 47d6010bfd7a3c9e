"""A program written against any release keeps working."""

import argparse
import re

import pytest

from golf_widget.course import check
from release import recorded, releases
from release.interface import breaks, describe, describe_command, describe_object


@pytest.mark.parametrize("release", releases())
def test_nothing_released_is_gone_or_changed(release):
    assert list(breaks(recorded(release, "interface"), describe())) == []


@pytest.mark.parametrize("release", releases())
def test_every_released_exercise_is_known(release):
    code = "\n".join(cell for cells in recorded(release, "lessons").values() for cell in cells)
    exercises = set(re.findall(r'^check\("(\w+)"', code, re.M))
    assert exercises
    assert {name: check(name, ...).passed for name in exercises} == dict.fromkeys(exercises)


def function_taking(parameters):
    return describe_object("f", eval(f"lambda {parameters}: None"))


@pytest.mark.parametrize(
    ("parameters", "fault"),
    [
        ("a, b=1, *, c=2, **more", None),
        ("a=0, b=1, new=0, c=2, *, newer=0, **renamed", None),
        ("a, *, c=2, **more", "b is gone"),
        ("z, b=1, *, c=2, **more", "a is gone"),
        ("b=1, a=0, *, c=2, **more", "a is gone"),
        ("a, new=0, b=1, *, c=2, **more", "b is gone"),
        ("a, *, b=1, c=2, **more", "b is gone"),
        ("a, /, b=1, *, c=2, **more", "a is gone"),
        ("a, b=1, *, c=2", "more is gone"),
        ("a, b=True, *, c=2, **more", "b has another default"),
        ("a, b=1, *, c, **more", "c has another default"),
        ("a, b=1, *, c=2, new, **more", "new is new and required"),
    ],
)
def test_a_function_may_only_gain_optional_arguments(parameters, fault):
    found = list(breaks(function_taking("a, b=1, *, c=2, **more"), function_taking(parameters)))
    assert found[0].startswith(f"f: {fault}") if fault else not found


@pytest.mark.parametrize(
    ("flag", "options", "fault"),
    [
        ("--rules", {"default": "easy"}, None),
        ("--rule", {"default": "easy"}, "--rules is gone"),
        ("--rules", {"default": "hard"}, "--rules has another default"),
        ("--rules", {"default": "easy", "required": True}, "--rules has another default"),
        ("--rules", {"default": "easy", "action": "store_true"}, "--rules has another takes"),
    ],
)
def test_a_flag_may_not_change(flag, options, fault):
    def command(flag, **options):
        parser = argparse.ArgumentParser()
        parser.add_subparsers().add_parser("go").add_argument(flag, **options)
        return describe_command("golf", parser)

    found = list(breaks(command("--rules", default="easy"), command(flag, **options)))
    assert found[0].startswith(f"golf go: {fault}") if fault else not found


def test_a_class_may_not_lose_a_member_a_setter_or_its_base():
    then = type("C", (ValueError,), {"run": lambda self: 0, "game": property(id, id)})
    now = type("C", (), {"game": property(id)})
    assert list(breaks(describe_object("C", then), describe_object("C", now))) == [
        "C is a ValueError: is gone",
        "C.game: settable was True and is None",
        "C.run: is gone",
    ]
