"""Parlour's Chalice app. Wiring only."""

import os
from importlib import import_module
from typing import Any

from chalice.app import DynamoDBEvent, WebsocketEvent

from chalicelib.arenas import host_routes, record, removal
from chalicelib.arenas import routes as player_routes
from chalicelib.arenas.admission import admit
from chalicelib.arenas.sockets import ArenaSocketAuth
from chalicelib.games.fleet import contest_routes
from chalicelib.http import meta
from chalicelib.http.application import Application
from chalicelib.live.courier import Courier
from chalicelib.live.router import SocketRouter
from chalicelib.web import routes as web_routes

# Each folder's `routes` module has `routes`. It may also offer `topics` for sockets, the
# `collections` that it stores, and `on_removal` for when the host removes a player.
GAMES = ("minesweeper", "battleship", "critters", "fleet", "bingo", "robots")
STREAM = os.environ.get("PARLOUR_STREAM_ARN", "set-by-parlour-deploy")

games = [import_module(f"chalicelib.games.{name}.routes") for name in GAMES]
collections = [record.COLLECTION, *(c for game in games for c in getattr(game, "collections", ()))]
removal_steps = [game.on_removal for game in games if hasattr(game, "on_removal")]

app = Application("parlour", admit)
app.experimental_feature_flags.add("WEBSOCKETS")
socket_router = SocketRouter(lambda: app.runtime, ArenaSocketAuth())
courier = Courier(socket_router)

app.register_blueprint(meta.routes(app.declared))
app.register_blueprint(web_routes.routes)
app.register_blueprint(player_routes.routes)
app.register_blueprint(host_routes.routes)
app.register_blueprint(removal.routes(removal_steps))
app.register_blueprint(contest_routes.routes)
for game in games:
    app.register_blueprint(game.routes)
    socket_router.include(getattr(game, "topics", ()))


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
