"""Parlour's Chalice app. Wiring only."""

import os
from functools import partial
from importlib import import_module
from typing import Any

from chalice.app import DynamoDBEvent, WebsocketEvent

from chalicelib.arenas import host_routes, record
from chalicelib.arenas import routes as player_routes
from chalicelib.arenas.admission import admit
from chalicelib.arenas.sockets import ArenaSocketAuth
from chalicelib.contests.runs import challenge_routes
from chalicelib.contests.runs import erasure as run_erasure
from chalicelib.contests.runs import records as run_records
from chalicelib.contests.runs import routes as run_routes
from chalicelib.contests.runs.repository import SoloGames
from chalicelib.contests.tournaments import erasure as tournament_erasure
from chalicelib.contests.tournaments import records as tournament_records
from chalicelib.contests.tournaments import routes as tournament_routes
from chalicelib.contests.tournaments import service as tournaments
from chalicelib.http import meta
from chalicelib.http.application import Application
from chalicelib.live import audience
from chalicelib.live.courier import Courier
from chalicelib.live.router import SocketRouter
from chalicelib.metering import Meter
from chalicelib.upkeep import jobs
from chalicelib.upkeep import routes as upkeep_routes
from chalicelib.web import routes as web_routes
from chalicelib.web import screen

# Each folder has a `routes` module. docs/new-game.md lists what else that may offer.
GAMES = ("minesweeper", "battleship", "critters", "fleet", "bingo", "robots")
STREAM = os.environ.get("PARLOUR_STREAM_ARN", "set-by-parlour-deploy")

games = [import_module(f"chalicelib.games.{name}.routes") for name in GAMES]


def offered(name: str) -> list[Any]:
    return [each for game in games for each in getattr(game, name, ())]


# Games come before tournaments, as an erasure must end a match before it renames the result.
collections: list[Any] = [record.COLLECTION, jobs.JOBS, screen.CHOICE, *offered("collections")]
collections += [*run_records.collections, *tournament_records.collections, *audience.collections]
erasers = {**run_erasure.erasers, **tournament_erasure.erasers}
for game in games:
    erasers |= getattr(game, "erasers", {})
solo_games = SoloGames(offered("solos"))
match_games = {game.name: game for game in offered("match_games")}
removal_steps = [*offered("removal_steps"), partial(tournaments.on_removal, match_games)]

app = Application("parlour", admit)
app.experimental_feature_flags.add("WEBSOCKETS")
socket_router = SocketRouter(lambda: app.runtime, ArenaSocketAuth())
courier = Courier(socket_router)
if "AWS_LAMBDA_FUNCTION_NAME" in os.environ:
    app.register_middleware(Meter(os.environ))

app.register_blueprint(meta.routes(app.declared))
app.register_blueprint(web_routes.routes)
app.register_blueprint(player_routes.routes)
app.register_blueprint(host_routes.routes)
app.register_blueprint(upkeep_routes.routes(collections, erasers, removal_steps))
app.register_blueprint(player_routes.me_route(offered("seat_finders")))
app.register_blueprint(screen.routes)
app.register_blueprint(tournament_routes.routes(match_games))
app.register_blueprint(run_routes.routes(solo_games))
app.register_blueprint(challenge_routes.routes(solo_games))
for game in games:
    app.register_blueprint(game.routes)
socket_router.include(offered("topics"))


@app.on_ws_connect()
def connect(event: WebsocketEvent) -> dict[str, Any]:
    return socket_router.connect(event.to_dict())


@app.on_ws_message()
def message(event: WebsocketEvent) -> dict[str, Any]:
    return socket_router.message(event.to_dict())


@app.on_ws_disconnect()
def disconnect(event: WebsocketEvent) -> dict[str, Any]:
    return socket_router.disconnect(event.to_dict())


@app.on_dynamodb_record(STREAM, starting_position="TRIM_HORIZON", name="courier")
def stream(event: DynamoDBEvent) -> None:
    courier.read_stream(event.to_dict())


# Only Chalice's command line sets this. On Lambda, `infra` does not exist.
if "AWS_CHALICE_CLI_MODE" in os.environ:
    from infra.aws.chalice_cli import prepare

    prepare(app)
