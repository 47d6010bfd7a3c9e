"""Describe the public interface as plain data, and find what a later description breaks."""

import argparse
import inspect
import runpy
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

from anywidget import AnyWidget

import golf_widget as golf
from golf_widget import course, strategies

from .values import plain

_PROMISED_BASES = {"str", "ValueError", "AnyWidget", *golf.__all__}
_BY_PLACE = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")
_NAMELESS = ("POSITIONAL_ONLY", "VAR_POSITIONAL", "VAR_KEYWORD")
_WIDENED = [(kind, "POSITIONAL_OR_KEYWORD") for kind in ("POSITIONAL_ONLY", "KEYWORD_ONLY")]


def describe():
    """A dict from each promised name to the facts about it."""
    found = {}
    for module in (golf, strategies, course):
        for name in module.__all__:
            found |= describe_object(f"{module.__name__}.{name}", getattr(module, name))
    found |= _traits() | describe_command("golf-widget", _parser())
    return found | {f"lesson {name}": {} for name in lessons()}


def describe_object(name, value):
    if inspect.isclass(value):
        return _class(name, value)
    if inspect.ismodule(value):
        constants = filter(str.isupper, dir(value))
        return {f"{name}.{each}": {"value": plain(getattr(value, each))} for each in constants}
    if isinstance(value, str | tuple):
        return {name: {"value": plain(value)}}
    if getattr(value, "fset", None):
        return {name: {"settable": True}}
    if inspect.isfunction(value) or inspect.ismethod(value) or _is_callable_object(value):
        return {name: {"parameters": _parameters(value)}}
    return {name: {}}


def _is_callable_object(value):
    return callable(value) and _package(type(value)) == golf.__name__


def _class(name, cls):
    foreign = [base for base in cls.__mro__[1:] if _package(base) != _package(cls)]
    bases = [base.__name__ for base in cls.__mro__[1:]]
    found = {name: {}}
    with suppress(ValueError):  # an exception with no constructor of its own
        found[name] = {"parameters": _parameters(cls)}
    found |= {f"{name} is a {base}": {} for base in bases if base in _PROMISED_BASES}
    for member in dir(cls):
        inherited = any(member in vars(base) for base in foreign)
        if not member.startswith("_") and not inherited:
            found |= describe_object(f"{name}.{member}", getattr(cls, member))
    return found


def _package(cls):
    return cls.__module__.partition(".")[0]


def _parameters(function):
    return [
        {"name": each.name, "kind": each.kind.name}
        | ({} if each.default is each.empty else {"default": repr(each.default)})
        for each in inspect.signature(function).parameters.values()
    ]


def _traits():
    table = golf.GolfWidget(2)
    own = set(table.trait_names()) - set(AnyWidget.class_trait_names())
    found = {
        f"trait {name}": {"value": plain(getattr(table, name))}
        | ({"synced": True} if table.trait_metadata(name, "sync") else {})
        | ({} if table.traits()[name].read_only else {"settable": True})
        for name in sorted(own)
        if not name.startswith("_")
    }
    table.close()
    return found


def _parser():
    """The command's parser, caught as it is about to be used."""
    with (
        mock.patch.object(
            argparse.ArgumentParser, "parse_known_args", autospec=True, side_effect=SystemExit
        ) as parse,
        suppress(SystemExit),
    ):
        runpy.run_module("golf_widget", run_name="__main__")
    return parse.call_args.args[0]


def describe_command(name, parser):
    """A command is described like a function, with its flags as keywords."""
    parameters, found = [], {}
    for action in parser._actions:  # argparse has no public list of them
        if action.nargs == argparse.PARSER:
            for subcommand, subparser in action.choices.items():
                found |= describe_command(f"{name} {subcommand}", subparser)
            continue
        facts = {"kind": "KEYWORD_ONLY" if action.option_strings else "POSITIONAL_ONLY"}
        facts |= {} if action.required else {"default": repr(action.default)}
        facts |= {"takes_value": action.nargs != 0}
        parameters += [{"name": each, **facts} for each in action.option_strings or [action.dest]]
    return {name: {"parameters": parameters}} | found


def lessons():
    """The text of each notebook that `golf-widget lab` hands out, by its file's name."""
    with TemporaryDirectory() as folder:
        command = ["golf_widget", "lab", folder, "--copy-only", "--solutions"]
        subprocess.run([sys.executable, "-m", *command], check=True, capture_output=True)
        paths = sorted(Path(folder).rglob("*.ipynb"))
        return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in paths}


def breaks(then, now):
    """Each way in which a program written for one description could fail under another."""
    for name, facts in then.items():
        if name not in now:
            yield f"{name}: is gone"
            continue
        for fact, old in facts.items():
            new = now[name].get(fact)
            if fact == "parameters" and new is not None:
                yield from (f"{name}: {fault}" for fault in _parameter_breaks(old, new))
            elif new != old:
                yield f"{name}: {fact} was {old!r} and is {new!r}"


def _parameter_breaks(then, now):
    added = list(now)
    for place, old in enumerate(then):
        candidates = now[place : place + 1] if old["kind"] in _BY_PLACE else now
        new = next((each for each in candidates if _stands_for(old, each)), None)
        if new is None:
            yield f"{old['name']} is gone, renamed or moved"
            continue
        added.remove(new)
        for fact in old.keys() - {"name", "kind"}:
            if new.get(fact) != old[fact]:
                yield f"{old['name']} has another {fact}"
    for new in added:
        if "default" not in new and not new["kind"].startswith("VAR"):
            yield f"{new['name']} is new and required"


def _stands_for(old, new):
    same_kind = old["kind"] == new["kind"] or (old["kind"], new["kind"]) in _WIDENED
    return same_kind and (old["kind"] in _NAMELESS or old["name"] == new["name"])
