from urllib.parse import parse_qs, urlsplit

import pytest

import app as service
from chalicelib.arenas import deployment
from chalicelib.store.port import Busy, Key, Record
from tests.support.bingo import Bingo
from tests.support.fleets import HITS, Critter, Sailor
from tests.support.sockets import stream_event, updates_in


@pytest.fixture
def game(api):
    return Bingo(api)


def test_a_match_is_sent_whole_on_connecting_and_once_a_batch(api, live):
    first, second = Sailor(api, "ada"), Sailor(api, "bob")
    socket = live.open(first.match()["socket"])
    view = {key: value for key, value in first.match().items() if key != "socket"}
    assert socket.take() == [{"type": "match", **view}]
    first.fire(HITS[0]).ok()
    second.fire(HITS[0]).ok()
    (frame,) = socket.take()
    assert (len(frame["shots"]), frame["version"], frame["ships"]) == (2, view["version"] + 2, None)


@pytest.mark.parametrize(("seconds", "status", "present"), [(1, 200, ["ada"]), (2, 503, [])])
def test_a_handshake_that_outlasts_the_couriers_patience_is_refused(
    api, live, calls, clock, monkeypatch, seconds, status, present
):
    ada, commit = api.login("ada"), calls.commit
    url = ada.get("/rooms/default").ok()["socket"]
    monkeypatch.setattr(calls, "commit", lambda writes: (commit(writes), clock.advance(seconds)))
    assert live.handshake(url)[0] == status
    assert api.get("/rooms/default").ok()["players"] == present


def test_an_unwatched_match_wakes_no_courier(api, live):
    first, _ = Sailor(api, "ada"), Sailor(api, "bob")
    first.fire(HITS[0]).ok()
    assert [record for record in live.written() if record.notices] == []


def test_a_ping_lets_a_deadline_take_effect(api, live, clock):
    fox, _ = Critter(api).ready(), Critter(api)
    socket = live.open(fox.match()["socket"])
    socket.take()
    clock.advance(300)
    socket.send("ping")
    pong, frame = socket.take()
    assert (pong, frame["reason"]) == ({"type": "pong"}, "timeout")


def test_a_player_sees_their_ships_and_may_resign(api, live):
    ada, bob = api.login("ada"), api.login("bob")
    first, _ = Sailor(ada, "ada"), Sailor(api, "bob")
    assert (first.match()["you"], len(first.match()["my_ships"])) == (0, 17)
    assert "my_ships" not in live.open(first.match()["socket"]).take()[0]
    url = f"/matches/battleship/{first.game_id}/resign"
    assert [who.post(url).status for who in (api, bob, ada, ada)] == [401, 403, 200, 200]
    assert (first.match()["winner"], first.match()["reason"]) == ("bob", "resigned")


@pytest.mark.parametrize(
    ("url", "status"),
    [
        ("/", 404),
        ("/api/games/none", 404),
        ("/matches/battleship/9", 404),
        ("/matches/chess/1", 400),
        ("/arenas/none/matches/battleship/1", 404),
    ],
)
def test_an_unknown_resource_refuses_the_handshake(live, url, status):
    assert live.handshake(url)[0] == status


def test_on_aws_the_path_is_a_parameter(api, game, live, runtime, clock):
    deployment.record_socket_url(runtime.db, "wss://sockets.test/v1")
    clock.advance(5)
    url = urlsplit(game.get()["socket"])
    assert (url.netloc, parse_qs(url.query)) == ("sockets.test", {"path": [game.url]})
    assert live.open(url.geturl()).take()[0]["type"] == "state"


def test_the_state_comes_first_even_if_another_record_is_delivered_earlier(api, game, live):
    game.join(api.login("ada"))
    earlier = live.written()
    socket = live.open(game.get()["socket"])
    service.stream(stream_event(earlier), None)
    assert [frame["type"] for frame in socket.take()] == ["state", "update"]


def test_an_unreadable_record_or_a_broken_channel_stops_nobody_else(api, game, live, monkeypatch):
    sailor = Sailor(api, "ada")
    broken, socket = live.open(sailor.match()["socket"]), live.open(game.get()["socket"])
    game.join(api.login("ada"))
    monkeypatch.setattr(service.socket_router.topics["match"], "greeting", None)
    event = stream_event([Record(Key("a", "b"), 1, b"", 0, b"", b"\xc1"), *live.written()])
    event["Records"][:0] = [{}, {"dynamodb": {}}, {"dynamodb": {"NewImage": {"n": {"S": "x"}}}}]
    service.stream(event, None)
    assert [update["type"] for update in updates_in(socket.take())] == ["players"]
    assert broken.take() == []


def test_a_batch_is_offered_again_when_the_store_is_away(game, live, monkeypatch, runtime):
    def away(_):
        raise Busy("throttled")

    socket = live.open(game.get()["socket"])
    event = stream_event(live.written())
    with monkeypatch.context() as patch:
        patch.setattr(runtime.db, "get", away)
        with pytest.raises(Busy):
            service.stream(event, None)
    service.stream(event, None)
    assert len(socket.take()) == 1


def test_a_forgotten_socket_is_closed_at_its_next_message(game, live):
    socket = live.open(game.get()["socket"])
    service.socket_router.remove_connection(socket.id)
    socket.send("ping")
    assert (socket.take(), socket.is_open) == ([], False)
