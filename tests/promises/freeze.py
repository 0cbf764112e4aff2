"""Records what the promises are tested against: `python -m tests.promises.freeze`.

It renews the snapshots, unless something has been narrowed. It writes a stored sample only for a
format that has none, and programs only for a version that has none: once released, neither changes.
"""

import json
import sqlite3
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

from app import app, socket_router
from chalicelib import __version__, log
from chalicelib.arenas.deployment import issue_operator_key
from chalicelib.runtime import Runtime
from chalicelib.settings import Settings
from chalicelib.store.database import Database
from chalicelib.store.dynamo import Item
from chalicelib.store.port import FORMAT
from chalicelib.store.sqlite import SqliteStore
from tests.promises import commands, frames, names
from tests.promises.narrowing import narrowings
from tests.promises.programs import write_programs
from tests.support.arenas import Hosted
from tests.support.bingo import Bingo
from tests.support.clients import AppClient
from tests.support.doubles import Clock, CountingStore
from tests.support.fleets import BOARD, Critter, Sailor, sink
from tests.support.robots import DOCUMENTED, SHORTEST, Room
from tests.support.sockets import FakeNetwork

RELEASED = Path(__file__).with_name("released")
CHECKERS = {
    "openapi": narrowings,
    "frames": frames.breaks,
    "commands": commands.breaks,
    "names": names.breaks,
}


def released(name, folder=RELEASED):
    return json.loads((folder / f"{name}.json").read_text())


def play_a_little(api, clock, operator_key):
    """Leaves a record of every kind, and gives the requests that will read them all."""
    arena, guest = Hosted(api), api.login("Guest é")
    ada, bob, cy = arena.enrol("Ada", "Bob", "Cy")
    room = Room(ada, countdown=1).deal()
    past_game = room.game
    room.submit(bob, DOCUMENTED).ok(202)
    clock.advance(2)
    room.deal().submit(ada, DOCUMENTED).ok(202)
    socket_router.sender.open(room.socket(bob))
    arena.host.post("/tournament", game="battleship").ok(201)
    sink(Sailor(ada, "bot"), Sailor(bob, "bot"))
    Sailor(ada, "bot"), Sailor(cy, "bot"), Sailor(bob, "bot")
    Critter(api, uuid="mine", opponent="house:hard").ready().shoot([0, 0]).ok()
    bingo = Bingo(ada, diagonals=True)
    card = bingo.join(bob)
    card.mark(0, 1, 2, 3, 4, 9)
    mines, shape = "/minesweeper/users/Ada/games", {"rows": 3, "columns": 3, "mines": 2}
    game_id = api.post(mines, **shape).ok(201)["game_id"]
    lists = [f"/matches?game=battleship&player={name}" for name in ("Ada", "Bob", "Cy")]
    lists += ["/matches?game=battleship", "/standings?game=battleship", "/tournament", "/settings"]
    reads = [*lists, "/matches/battleship/1", "/api/games", bingo.url, "/rooms", past_game]
    public = ["/minesweeper/games", "/matches/critters/1", "/matches?game=critters"]
    public += [f"/matches?game=critters&player={name}" for name in ("fox", "house:hard")]
    public.append("/apis")
    flag = {"row": 0, "column": 0, "flag": "red_flag"}
    return [
        *(("GET", ada.base + path, None) for path in reads),
        *(("GET", api.base + path, None) for path in public),
        ("GET", f"{api.base}/arenas?playerID={operator_key}", None),
        ("GET", f"{api.base}/me?playerID={guest.key}", None),
        ("POST", f"{api.base}/api/login", {"name": guest.name}),
        ("POST", f"{api.base}{mines}/{game_id}/flag", flag),
        ("POST", f"{api.base}/minesweeper/users/Bob/games", shape | {"mines": 9}),
        ("PUT", f"{api.base}/apis/fox", {"uuid": "mine", "shot": [1, 1]}),
        ("PUT", f"{bob.base}{bingo.url}/players", None),
        ("PUT", f"{bob.base}{card.url}/14/mark", None),
        ("POST", f"{bob.base}{room.game}/solution", {"moves": SHORTEST}),
        *(
            ("POST", f"{p.base}/games/join", {"user": "bot", "board": BOARD})
            for p in (cy, ada, bob)
        ),
        ("GET", f"{arena.url}/tournament", None),
        ("DELETE", f"{arena.url}/players/Bob", {"playerID": arena.created["host_key"]}),
    ]


def as_lines(entries):
    return ",\n".join(json.dumps(entry, separators=(",", ":")) for entry in entries)


def write_sample(folder, api, clock, store):
    requests = play_a_little(api, clock, issue_operator_key(app.runtime.db))
    folder.mkdir(parents=True)
    with closing(sqlite3.connect(store.path)) as file:
        marks = ("application_id", "user_version")
        pragmas = [f"PRAGMA {m} = {file.execute(f'PRAGMA {m}').fetchone()[0]};" for m in marks]
        (folder / "sqlite.sql").write_text("\n".join([*pragmas, *file.iterdump(), ""]))
        keys = file.execute("SELECT partition, sort FROM records").fetchall()
    records = [store.get(key)._asdict() for key in keys]
    items = [Item(*fields.pop("key"), **fields).to_dynamodb_dict() for fields in records]
    (folder / "dynamodb.json").write_text(f"[\n{as_lines(items)}\n]\n")
    exchanges = [(*request, api.call(*request).json) for request in requests]
    (folder / "exchanges.json").write_text(f"[\n{as_lines(exchanges)}\n]\n")


def one_member_a_line(mapping):
    members = (as_lines([{name: value}])[1:-1] for name, value in mapping.items())
    return "{\n" + ",\n".join(members) + "\n}"


def snapshot_text(name, snapshot):
    if name != "openapi":
        return one_member_a_line(snapshot) + "\n"
    paths, schemas = map(one_member_a_line, (snapshot["paths"], snapshot["components"]["schemas"]))
    return f'{{"paths":{paths},"components":{{"schemas":{schemas}}}}}\n'


@contextmanager
def empty_service():
    with tempfile.TemporaryDirectory() as data, closing(SqliteStore(Path(data))) as store:
        clock, calls = Clock(), CountingStore(store)
        app.runtime = Runtime(Settings(), Database(calls, clock), Random(1))
        app.websocket_api.configure("localhost", "local")
        socket_router.sender = FakeNetwork(calls)
        try:
            yield AppClient(app), clock, store
        finally:
            del app.runtime, socket_router.sender


def freeze(folder):
    with empty_service() as (api, clock, _):
        today = {
            "openapi": api.get("/openapi.json").ok(),
            "frames": frames.record(api, socket_router.sender, clock),
            "commands": commands.record(),
            "names": names.record(),
        }
    faults = [
        fault
        for name, breaks in CHECKERS.items()
        for fault in breaks(released(name, folder), today[name])
    ]
    if faults:
        sys.exit("\n".join(faults))
    for name, snapshot in today.items():
        (folder / f"{name}.json").write_text(snapshot_text(name, snapshot))
    if not (sample := folder / f"format-{FORMAT}").exists():
        with empty_service() as service:
            write_sample(sample, *service)
    if not (programs := folder / "programs" / __version__).exists():
        write_programs(programs)


if __name__ == "__main__":
    log.logger.disabled = True
    freeze(RELEASED)
