"""What Robots stores. A room, its players and its game are one record, so frames keep order."""

from typing import Any

from chalicelib import names
from chalicelib.games.robots.room import Room, resumed
from chalicelib.games.robots.rules import Game
from chalicelib.store import codec
from chalicelib.store.collection import Collection, Records, Through
from chalicelib.store.slots import Slot
from chalicelib.value import Value

DEFAULT = "default"  # This room always exists, and is not among the listings.


class Listing(Value, frozen=True):
    """Its sort key is the room's id."""


@codec.upgrader(Room, from_format=1)
def _without_listing_expiry(fields: list[Any]) -> list[Any]:
    return fields[:11] + fields[12:]


def _index(rooms: Records[Room], room: Room) -> dict[Slot[Any], Any]:
    if rooms.owner == DEFAULT:
        return {}
    lists = (LISTINGS, OCCUPIED) if room.presence.sockets else (LISTINGS,)
    return {each.of(rooms.scope).slot(rooms.owner): Listing() for each in lists}


LISTINGS = Collection("robots/listings", Listing, is_index=True, found_at=("",))
OCCUPIED = Collection("robots/occupied", Listing, is_index=True, found_at=("",))
ROOMS = Collection(
    "robots/room",
    Room,
    index=_index,
    resumed=resumed,
    found_at=(DEFAULT,),
    found_through=Through(LISTINGS, lambda room_id, _: [room_id]),
)
PAST_GAMES = Collection(
    "robots/games",
    Game,
    part_of=lambda games, _: ROOMS.of(games.scope, games.owner),
    found_through=Through(ROOMS, lambda _, room: [names.fold(room.name)]),
)

collections = [LISTINGS, OCCUPIED, ROOMS, PAST_GAMES]
