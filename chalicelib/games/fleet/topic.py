"""The socket of a match. Every frame is the whole of the spectator's view."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import to_builtins

from chalicelib.arenas.visit import Context
from chalicelib.games.fleet import repository, views
from chalicelib.games.fleet.match import Match
from chalicelib.games.fleet.ships import GameName
from chalicelib.http import params
from chalicelib.http.replies import to_json
from chalicelib.live.audience import Listener
from chalicelib.live.topic import Topic
from chalicelib.store.transaction import Transaction


class OneMatch(params.Params, frozen=True):
    game: GameName
    id: int


class MatchTopic(Topic[Context]):
    name = repository.TOPIC
    path = "/matches/{game}/{id}"
    greets = True

    def arrive(
        self, context: Context, tx: Transaction, values: Mapping[str, Any], listener: Listener
    ) -> str:
        wanted = params.read(OneMatch, values)
        matches = repository.MatchRepository(tx, context, wanted.game)
        match = matches.apply_deadline(wanted.id)
        if match is None:
            raise repository.no_such_match()
        matches.watch(match)
        return f"{match.game}/{match.id}"

    def greeting(self, context: Context, channel: str) -> list[str]:
        match = _find(context, channel)
        if match is None:
            return []
        return [to_json({"type": "match", **to_builtins(views.detail(match, context.db.clock()))})]

    def frames(self, context: Context, channel: str, bodies: Sequence[bytes]) -> list[str]:
        return self.greeting(context, channel)

    def nudge(self, context: Context, channel: str) -> None:
        _find(context, channel)


def _find(context: Context, channel: str) -> Match | None:
    game, match_id = channel.split("/")
    wanted = params.read(OneMatch, {"game": game, "id": match_id})
    return repository.current(context, wanted.game, wanted.id)
