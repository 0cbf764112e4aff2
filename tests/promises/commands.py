"""Describes the command lines that the docs name, and finds what they no longer take."""

import argparse
import math
import re
import runpy
from unittest.mock import patch

import click

from infra.cli import main
from tests.support.bots import BOTS
from tests.support.server import ROOT

# A flag that is checked by a function has no declared range, so it is tried on these.
_SAMPLES = ("a", "v1", "a" * 16, "ada+alarms@mail.example.com")


def record():
    """Each command's flags, under every spelling that they have."""
    return dict([*_click_commands("parlour", main), *_python_bots(), *_make_targets()])


def breaks(old, new):
    for command, flags in old.items():
        if command not in new:
            yield f"{command} is gone"
            continue
        for flag, before in flags.items():
            after = new[command].get(flag)
            faults = ["is gone"] if after is None else _flag_breaks(before, after)
            yield from (f"{command} {flag} {fault}" for fault in faults)
        for flag, after in new[command].items():
            if after.get("required") and not flags.get(flag, {}).get("required"):
                yield f"{command} {flag} is now required"


def _flag_breaks(before, after):
    for fact in ("type", "default"):
        if after.get(fact) != before.get(fact):
            yield f"has another {fact}"
    if "choices" in after and not set(before.get("choices", [object()])) <= set(after["choices"]):
        yield "has lost a choice"
    if after.get("min", -math.inf) > before.get("min", -math.inf):
        yield "has a higher minimum"
    if after.get("max", math.inf) < before.get("max", math.inf):
        yield "has a lower maximum"


def _known(**facts):
    return {name: fact for name, fact in facts.items() if fact is not None}


def _click_commands(name, command):
    yield name, {flag: _click_flag(command, each) for each in command.params for flag in each.opts}
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from _click_commands(f"{name} {word}", subcommand)


def _click_flag(command, option):
    info = option.to_info_dict()
    kind, choices = info["type"], info["type"].get("choices")
    if option.callback and not info.get("is_flag"):
        choices = [sample for sample in _SAMPLES if _accepts(command, option, sample)]
    # A default that is worked out later is stated in the help.
    stated = re.search(r"\[default: (.*)\]", info.get("help") or "")
    low, high = kind.get("min"), kind.get("max")
    return _known(
        type=kind["param_type"].removesuffix("Range"),
        default=stated[1] if stated else info["default"],
        required=info["required"],
        choices=None if choices is None else list(choices),
        min=low + 1 if kind.get("min_open") else low,
        max=high - 1 if kind.get("max_open") else high,
    )


def _accepts(command, option, text):
    try:
        option.process_value(click.Context(command), text)
    except click.BadParameter:
        return False
    return True


class _ParserBuilt(Exception):
    """Stops a bot just before it reads its command line, and carries its parser."""


def _python_bots():
    def stop(parser):
        raise _ParserBuilt(parser)

    for bot in sorted(BOTS.glob("*.py")):
        try:
            with patch.object(argparse.ArgumentParser, "parse_args", stop):
                runpy.run_path(str(bot), run_name="__main__")
        except _ParserBuilt as built:
            yield bot.name, dict(_argparse_flags(built.args[0]))


def _argparse_flags(parser):
    for action in parser._actions:
        facts = _known(
            type="flag" if action.nargs == 0 else (action.type or str).__name__,
            default=action.default,
            required=action.required,
            choices=action.choices and list(action.choices),
        )
        yield from ((flag, facts) for flag in action.option_strings or [action.dest])


def _make_targets():
    """The variables that a caller may set stand for a target's flags."""
    makefile = (ROOT / "Makefile").read_text()
    settable = {"ARGS", *re.findall(r"^(\w+) \?=", makefile, re.MULTILINE)}
    rules = re.findall(r"^([a-z][\w-]*):.*\n((?:\t.*\n)*)", makefile, re.MULTILINE)
    yield "make", {name: {} for name in sorted(settable - {"ARGS"})}
    for target, recipe in rules:
        used = settable.intersection(re.findall(r"\$\((\w+)\)", recipe))
        yield f"make {target}", {name: {} for name in sorted(used)}
