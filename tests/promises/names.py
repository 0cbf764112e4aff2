"""Describes the names that other people's code relies on, and finds those that have changed."""

import dataclasses
import inspect
import json
from functools import reduce
from importlib import import_module

from chalice.config import Config
from chalice.deploy.appgraph import ApplicationGraphBuilder, DependencyBuilder
from chalice.deploy.models import LambdaFunction

from app import app
from tests.support.server import ROOT

# What docs/new-game.md uses or names, and what a `Topic` like the one it points to needs.
CALLED = {
    "chalicelib.arenas.arena": "Arena.shelf Arena.expiry",
    "chalicelib.errors": "Refusal",
    "chalicelib.http.params": "read",
    "chalicelib.http.replies": "to_json",
    "chalicelib.http.routes": "Routes Routes.add",
    "chalicelib.live.notices": "Channel Notice",
    "chalicelib.store.codec": "upgrader",
    "chalicelib.store.collection": "Collection Collection.of Records.get Records.put",
    "chalicelib.store.slots": "Shelf.slot",
    "chalicelib.store.transaction": "Transaction.get Transaction.put",
}
READ = {
    "app": "GAMES app",
    "chalicelib.arenas.visit": "Context.arena Context.db Context.player"
    " Visit.arena Visit.db Visit.player",
    "chalicelib.http.params": "Name Params",
    "chalicelib.http.replies": "View",
    "chalicelib.http.routes": "Access.PAGE Access.UNCHECKED Access.WATCH Access.ENTER Access.PLAY"
    " Access.PLAYER Access.HOST Access.OPERATOR",
    "chalicelib.live.audience": "Listener.id Listener.player",
    "chalicelib.live.topic": "Topic.greets",
    "chalicelib.value": "Value",
}
SUBCLASSED = {"chalicelib.live.topic": "Topic", "chalicelib.contests.runs.solo": "Solo"}


def record():
    described = {}
    for table, describe in ((CALLED, called), (READ, lambda _: {}), (SUBCLASSED, subclassed)):
        for module, names in table.items():
            for name in names.split():
                try:
                    found = reduce(_member, name.split("."), import_module(module))
                except (ImportError, AttributeError):
                    continue  # `breaks` reports it as gone.
                described[f"{module}:{name}"] = describe(found)
    return described | {f"the deployed function {name}": {} for name in _deployed_functions()}


def breaks(old, new):
    for name, before in old.items():
        faults = _changes(before, new[name]) if name in new else ["is gone"]
        yield from (f"{name} {fault}" for fault in faults)


def called(function):
    parameters = inspect.signature(function).parameters.values()
    named = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    return {
        "positional": [p.name for p in named if p.kind != p.KEYWORD_ONLY],
        "keywords": [p.name for p in named if p.kind != p.POSITIONAL_ONLY],
        "required": [p.name for p in named if p.default is p.empty],
        "defaults": {p.name: repr(p.default) for p in named if p.default is not p.empty},
    }


def subclassed(base):
    methods = inspect.getmembers(base, inspect.isfunction)
    return {
        "required": sorted(base.__abstractmethods__),
        "methods": {
            name: list(inspect.signature(method).parameters)
            for name, method in methods
            if not name.startswith("_")
        },
    }


def _changes(before, after):
    positional = before.get("positional", [])
    if after.get("positional", [])[: len(positional)] != positional:
        yield "takes other arguments by position"
    for name in sorted({*before.get("keywords", ())} - {*after.get("keywords", ())}):
        yield f"no longer takes {name}"
    for name in sorted({*after.get("required", ())} - {*before.get("required", ())}):
        yield f"now requires {name}"
    for name, default in before.get("defaults", {}).items():
        if after["defaults"].get(name, default) != default:
            yield f"has another default for {name}"
    # Even an optional new argument breaks a subclass, whose method does not take it.
    for name, parameters in before.get("methods", {}).items():
        if after["methods"].get(name) != parameters:
            yield f"no longer calls {name}({', '.join(parameters)})"


def _member(owner, name):
    """A dataclass's field without a default is no attribute of the class."""
    is_field = dataclasses.is_dataclass(owner) and name in owner.__dataclass_fields__
    return None if is_field else getattr(owner, name)


def _deployed_functions():
    """The names that Chalice gives them in the stage `prod`."""
    on_disk = json.loads((ROOT / ".chalice/config.json").read_text())
    given = {"chalice_app": app, "project_dir": str(ROOT)}
    config = Config("prod", user_provided_params=given, config_from_disk=on_disk)
    graph = ApplicationGraphBuilder().build(config, "prod")
    resources = DependencyBuilder().build_dependencies(graph)
    return sorted(r.function_name for r in resources if isinstance(r, LambdaFunction))
