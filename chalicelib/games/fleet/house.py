"""The house bot's seat. It is always the second, and fires in the same commit as its opponent."""

from random import Random

from chalicelib.games.fleet.aiming import Level, Report, choose_shot
from chalicelib.games.fleet.match import Match, Side
from chalicelib.games.fleet.ships import BOARDS, GameName, random_fleet

SEAT = 1
LEVELS: dict[str, Level] = {"house:easy": "easy", "house:medium": "medium", "house:hard": "hard"}

_UNMATCHABLE_DIGEST = b"house"  # No label has it, so no client can act in the house's seat.


def side(name: str, game: GameName, random: Random, now: float) -> Side:
    ships = random_fleet(BOARDS[game], random)
    return Side(name, "", _UNMATCHABLE_DIGEST, now, ships, told=True, house=LEVELS[name])


def reply(match: Match, random: Random) -> int | None:
    """The cell that the house fires at now, if it plays in this match and is a shot behind."""
    if match.status != "playing":
        return None
    house, player = match.sides[SEAT], match.sides[1 - SEAT]
    if house.house is None or house.fired >= player.fired:
        return None
    told = [Report(shot.cell, shot.hit, shot.sunk) for shot in match.history() if shot.seat == SEAT]
    return choose_shot(house.house, BOARDS[match.game], told, random)
