"""Reads what starts a run, whose options depend on its game, and a step's moves."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from chalicelib.contests.runs.repository import SoloGames
from chalicelib.contests.runs.run import MAX_WINDOW
from chalicelib.contests.runs.solo import Options, RunMove
from chalicelib.errors import Refusal, excerpt
from chalicelib.http import values
from chalicelib.http.params import Handler, Params, ReadWith, with_fields

_MOST_CELLS = 900  # No board has more.
_MOVE_KEYS = {values.fold_key(key) for key in RunMove.__struct_fields__}


class Strict(Params, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A misspelt option would silently change what is measured, so unknown keys are refused."""


class OfGame(Strict, frozen=True, kw_only=True):
    game: str
    games: Annotated[int, Meta(ge=1, le=10_000, description="Robots takes 200 at most.")] = 100


Window = Annotated[int, Meta(ge=1, le=MAX_WINDOW, description="How many games to show at once.")]


def with_game_options(games: SoloGames) -> Callable[[Handler], Handler]:
    """Adds every game's options to a handler's `OfGame` parameters, and the choice of games."""
    fields: list[tuple[Any, ...]] = [("game", Literal[tuple(games.by_name)])]
    for form in games.by_name.values():
        fields += [(f.name, f.type, None) for f in msgspec.structs.fields(form.option_params)]
    return with_fields(fields)


def options_of(games: SoloGames, params: OfGame) -> Options:
    form = games.by_name[params.game]
    own = form.option_params.__struct_fields__
    for other in games.by_name.values():
        for name in other.option_params.__struct_fields__:
            if name not in own and getattr(params, name) is not None:
                raise Refusal(f"{name} is an option of {other.name}, not of {form.name}")
    if params.games > form.most_games:
        raise Refusal(f"games must be from 1 to {form.most_games} for {form.name}")
    return form.complete_options(form.option_params(**{n: getattr(params, n) for n in own}))


def _read_moves(value: Any, what: str) -> list[RunMove]:
    given = values.sequence(value, what)
    if len(given) > MAX_WINDOW:
        raise Refusal(f"{what} may have {MAX_WINDOW} entries at most, one for each board")
    try:
        moves = msgspec.convert(given, list[RunMove])
    except msgspec.ValidationError:  # The slower reader takes other spellings, and names the fault.
        moves = [_read_move(entry, f"entry {at} of {what}") for at, entry in enumerate(given, 1)]
    for move in moves:
        if move.cells and len(move.cells) > _MOST_CELLS:
            raise Refusal(f"game {move.n}: cells may have {_MOST_CELLS} entries at most")
    return moves


def _read_move(value: Any, what: str) -> RunMove:
    sent = values.mapping(value, what)
    given = {key: entry for key, entry in values.fold_keys(sent).items() if entry is not None}
    if "n" not in given:
        raise Refusal(f"{what} must have n, the number of its game")
    n = values.whole(given["n"], f"the n of {what}")
    try:
        if unknown := [key for key in sent if values.fold_key(key) not in _MOVE_KEYS]:
            raise Refusal(f"a move has no {excerpt(unknown[0])}; it takes n, cells, moves, give_up")
        cells = moves = None
        if "cells" in given:
            listed = values.sequence(given["cells"], "cells")[: _MOST_CELLS + 1]
            cells = [_read_cell(cell) for cell in listed]
        if "moves" in given:
            moves = [
                values.mapping(m, "each move") for m in values.sequence(given["moves"], "moves")
            ]
        return RunMove(n, cells, moves, values.boolean(given.get("giveup", False), "give_up"))
    except Refusal as refusal:
        raise Refusal(f"game {n}: {refusal.message}") from None


def _read_cell(value: Any) -> tuple[int, int]:
    pair = values.nested(value, "a cell")
    if not isinstance(pair, list) or len(pair) != 2:
        raise Refusal(f"cells must be a list of [row, column] pairs; it holds {excerpt(value)}")
    return values.whole(pair[0], "a row"), values.whole(pair[1], "a column")


Moves = Annotated[list[RunMove], ReadWith(_read_moves)]
