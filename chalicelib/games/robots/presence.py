"""Who is connected to a room, and since when the others have been away."""

import math

from chalicelib.value import Value

GRACE_SECONDS = 10  # This is long enough for a page to reload.


class Socket(Value, frozen=True):
    id: str
    player: str
    name: str
    expires: float


class Presence(Value, frozen=True):
    sockets: tuple[Socket, ...] = ()
    departures: tuple[tuple[str, float], ...] = ()  # Each is a player and when they left.

    @property
    def names(self) -> dict[str, str]:
        """By player, in order of arrival."""
        return {socket.player: socket.name for socket in self.sockets}

    def opened(self, socket: Socket) -> "Presence":
        away = tuple(entry for entry in self.departures if entry[0] != socket.player)
        return Presence((*self.sockets, socket), away)

    def closed(self, socket: Socket, when: float, most: int) -> "Presence":
        rest = self.but(sockets=tuple(other for other in self.sockets if other != socket))
        # Someone who has played alone all along abandons nobody by leaving.
        if socket.player in rest.names or not (rest.sockets or rest.departures):
            return rest
        return rest.but(departures=(*self.departures, (socket.player, when))[-most:])

    @property
    def abandoned_at(self) -> float:
        """When all players but one will have been gone for the grace period."""
        last_seen = [when for _, when in self.departures] + [math.inf] * len(self.names)
        return last_seen[-2] + GRACE_SECONDS if len(last_seen) > 1 else math.inf
