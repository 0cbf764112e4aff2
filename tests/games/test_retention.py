"""Whatever the operator does to the retention, what belongs together lapses together."""

from dataclasses import replace
from itertools import count, cycle

import pytest

from tests.support.bingo import Bingo
from tests.support.doubles import DAY
from tests.support.fleets import MISSES, Critter, Sailor
from tests.support.robots import PUZZLE, Room

pytestmark = pytest.mark.parametrize("store", ["sqlite"], indirect=True)

CHANGES = [(30, 1), (1, 30), (0, 1), (1, 0)]
THERE_AND_BACK = [(first, second, first) for first, second in CHANGES]
LONGER_THAN_ANY_RETENTION = 130 * DAY
RESTART_SECONDS = 240  # outlasts the cache and a game of Robots, but not a turn clock


def listed(api, path, **query):
    return [entry for page in api.pages(path, **query) for entry in page]


def opens(api, path):
    status = api.get(path).status
    assert status in (200, 404)
    return status == 200


class Subject:
    """Something kept in use. `parts` says of each of its parts whether it can still be found."""

    def pauses(self, retention):
        """The gaps between moves: each within the retention, and together over three times it."""
        return [0.75 * (retention or 30) * DAY] * 5

    def add_newcomer(self):
        """Whatever a second player or a second game does under the retention of the day."""


class BingoGame(Subject):
    def __init__(self, api):
        self.api, self.game, self.cards = api, Bingo(api), {}
        self.add_newcomer()  # the only player who ever marks a cell
        self.add_newcomer()
        self.methods = cycle(["PUT", "DELETE"])

    def add_newcomer(self):
        name = f"player {len(self.cards)}"
        card = self.game.join(self.api.login(name))
        assert card.id not in [other.id for other in self.cards.values()]
        self.cards[name] = card
        for name, card in self.cards.items():
            assert self.game.join(self.api.login(name)).id == card.id

    def play(self):
        self.api.call(next(self.methods), f"{self.cards['player 0'].url}/0/mark").ok()

    def parts(self):
        game = self.api.get(self.game.url)
        scored = [score["name"] for score in game.json.get("scores", ())]
        return {
            "game": game.status == 200,
            "list entry": bool(listed(self.api, "/api/games")),
            **{f"score of {name}": name in scored for name in self.cards},
            **{f"card of {name}": opens(self.api, card.url) for name, card in self.cards.items()},
        }


class MinesweeperGame(Subject):
    GAMES = "/minesweeper/users/ada/games"

    def __init__(self, api):
        self.api, self.ids = api, []
        self.add_newcomer()

    def add_newcomer(self):
        game_id = self.api.post(self.GAMES, rows=2, columns=2, mines=2).ok(201)["game_id"]
        assert game_id not in self.ids
        self.ids.append(game_id)

    def play(self):
        self.api.post(f"{self.GAMES}/{self.ids[0]}/flag", row=0, column=0, flag="red_flag").ok()

    def parts(self):
        def ids_in(users):
            return [game["game_id"] for user in users for game in user.get("games", ())]

        alive = [game_id for game_id in self.ids if opens(self.api, f"{self.GAMES}/{game_id}")]
        assert ids_in([self.api.get(self.GAMES).json]) == alive
        assert ids_in(listed(self.api, "/minesweeper/games")) == alive
        return {"game": self.ids[0] in alive}


class RobotsRoom(Subject):
    def __init__(self, api):
        self.api, self.room = api, Room(api.login("Ada"))

    def add_newcomer(self):
        assert self.api.login("Bob").post("/rooms", name="attic").refusal == (409, "name_taken")

    def play(self):
        dealt = self.api.login("Ada").post(f"{self.room.url}/games", puzzle=PUZZLE)
        assert dealt.status in (200, 201)

    def parts(self):
        names = [room["roomId"] for room in listed(self.api, "/rooms")]
        return {"list entry": "attic" in names, "room": opens(self.api, self.room.url)}


class PublicPlayer(Subject):
    def __init__(self, api):
        self.api, self.ada = api, api.login("Ada")

    def play(self):
        self.ada.get("/api/games").ok()

    def parts(self):
        key_works = self.ada.get("/api/games").status == 200
        return {"key": key_works, "name": self.api.login("Ada").key == self.ada.key}


class Match(Subject):
    def pauses(self, retention):
        """Each is within the turn clock, so a match can outlast only the shortest retention."""
        return [290] * (int(2.1 * DAY / 290) if retention == 1 else 3)

    def parts(self):
        def is_listed(**query):
            matches = listed(self.api, "/matches", game=self.game, **query)
            return self.id in [match["id"] for match in matches]

        return {
            "list entry": is_listed(),
            **{f"list entry of {name}": is_listed(player=name) for name in self.names},
            "match": opens(self.api, f"/matches/{self.game}/{self.id}"),
        }


class BattleshipMatch(Match):
    game, names = "battleship", ("ada", "bob")

    def __init__(self, api):
        sailors = [Sailor(api, name) for name in self.names]
        self.api, self.id, self.turns = api, sailors[0].game_id, cycle(sailors)
        self.ids = count(self.id + 1)

    def add_newcomer(self):
        assert Sailor(self.api, "cy", opponent="house:easy").game_id == next(self.ids)

    def play(self):
        next(self.turns).fire(MISSES[0]).ok()


class CrittersAtTheTable(Match):
    game, names = "critters", ("fox", "badger")

    def __init__(self, api):
        self.api, self.critters = api, [self.sit(api, name).ready() for name in self.names]
        self.id = self.critters[0].match()["id"]

    def sit(self, api, name):
        return Critter(api)

    def add_newcomer(self):
        assert self.api.get("/apis").refusal == (500, "too_late")

    def play(self):
        for critter in self.critters:
            assert critter.shoot([7, 7]).ok() == {"result": "miss"}


class CrittersByUuid(CrittersAtTheTable):
    def sit(self, api, name):
        return Critter(api, uuid=name)

    def play(self):
        """The fox also polls for its seat, which must not become a new one."""
        assert self.sit(self.api, "fox").match_url == self.critters[0].match_url
        super().play()


UNTIMED = [BingoGame, MinesweeperGame, RobotsRoom, PublicPlayer]
MATCHES = [BattleshipMatch, CrittersAtTheTable, CrittersByUuid]
CASES = [
    *((kind, retentions) for kind in UNTIMED for retentions in CHANGES + THERE_AND_BACK),
    *((kind, retentions) for kind in MATCHES for retentions in THERE_AND_BACK),
]


def missing(subject):
    return [part for part, is_there in subject.parts().items() if not is_there]


@pytest.mark.parametrize(
    ("kind", "retentions"), CASES, ids=lambda value: getattr(value, "__name__", str(value))
)
def test_a_game_stays_whole_while_played_and_then_goes_whole(api, runtime, clock, kind, retentions):
    subject = None
    for days in retentions:
        clock.advance(RESTART_SECONDS)
        runtime.settings = replace(runtime.settings, retention_days=days)
        subject = subject or kind(api)
        subject.add_newcomer()
        subject.play()
        for number, pause in enumerate(subject.pauses(days)):
            clock.advance(pause)
            if number < 5 or number % 50 == 0:
                assert missing(subject) == []
            subject.play()
        subject.add_newcomer()
        assert missing(subject) == []

    for pause in [DAY / 4] * 12 + [5 * DAY] * 14:
        clock.advance(pause)
        parts = subject.parts()
        assert len(set(parts.values())) == 1, parts

    clock.advance(LONGER_THAN_ANY_RETENTION)
    if 0 not in retentions:  # what was once kept for ever may stay
        assert not any(subject.parts().values())


@pytest.mark.parametrize("kind", UNTIMED + MATCHES)
@pytest.mark.parametrize(("days", "stays"), [(1, False), (30, False), (0, True)])
def test_an_untouched_game_goes_unless_kept_for_ever(api, runtime, clock, kind, days, stays):
    runtime.settings = replace(runtime.settings, retention_days=days)
    subject = kind(api)
    clock.advance(LONGER_THAN_ANY_RETENTION)
    assert set(subject.parts().values()) == {stays}
