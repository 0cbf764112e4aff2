"""A Python client, generated from the document at a player's base URL, plays in that arena."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from tests.support.arenas import Hosted


def generate(document, folder):
    """Gives what the generator warned of."""
    (folder / "openapi.json").write_text(document.text)
    (folder / "config.json").write_text('{"post_hooks": []}')
    command = [Path(sys.executable).with_name("openapi-python-client"), "generate", "--meta=none"]
    command += ["--path=openapi.json", "--config=config.json", "--output-path=generated"]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stderr
    return result.stderr


@pytest.fixture(scope="module")
def arena(server):
    return Hosted(server.api)


@pytest.fixture(scope="module")
def generated(arena, tmp_path_factory):
    folder, ada = tmp_path_factory.mktemp("client"), arena.join("Ada")
    document = ada.get("/openapi.json")
    assert "Unable to process" not in generate(document, folder)
    (address,) = document.ok()["servers"]
    assert address["url"] == ada.base
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        with import_module("generated").Client(
            address["url"], httpx_args={"trust_env": False}
        ) as client:
            yield client


def call(client, operation, *path, body=None):
    module = import_module(f"generated.api.{operation.partition('_')[0]}.{operation}")
    if body is None:
        return module.sync(*path, client=client)
    kind = getattr(import_module("generated.models"), f"{operation.title().replace('_', '')}Body")
    return module.sync(*path, client=client, body=kind.from_dict(body))


def test_the_roots_document_gives_a_whole_client(server, tmp_path):
    assert "Unable to process" not in generate(server.api.get("/openapi.json"), tmp_path)
    assert (tmp_path / "generated/api/arenas/arenas_remove_player_in_arena.py").exists()


def test_it_plays_a_game_in_the_arena(generated, arena):
    game = call(
        generated, "minesweeper_create_game", "me", body={"rows": 3, "columns": 3, "mines": 1}
    )
    for row, column in ((row, column) for row in range(3) for column in range(3)):
        if game.status == "on_going" and not game.board[row][column].is_revealed:
            move = {"row": row, "column": column}
            game = call(generated, "minesweeper_reveal", "me", game.game_id, body=move)
    seen = arena.watcher.get(f"/minesweeper/users/Ada/games/{game.game_id}").ok()
    assert seen["status"] == game.status
    assert any(cell["is_revealed"] for row in seen["board"] for cell in row)


def test_it_plays_a_run_in_the_arena(generated, arena):
    run = call(generated, "runs_start_run", body={"game": "critters", "games": 2})
    cells = [[row, column] for row in range(8) for column in range(8)]
    moves = [{"n": board.n, "cells": cells} for board in run.boards]
    run = call(generated, "runs_play_step", run.id, body={"step": run.step, "moves": moves})
    assert run.status == "finished"
    assert call(generated, "runs_get_game", run.id, 0).n == 0
    assert [each["id"] for each in arena.host.get("/runs").ok()] == [run.id]
