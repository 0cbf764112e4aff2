"""An arena crowded with records of every kind, made through the routes alone.

A record is live, lapsed (expired, but not yet swept) or overdue (its deadline has passed, but
nobody has committed that). Nothing lapses in a private arena before the arena itself does.
"""

from collections import defaultdict
from dataclasses import replace

from tests.support.arenas import Hosted
from tests.support.bingo import Bingo
from tests.support.doubles import DAY
from tests.support.fleets import Critter, Sailor
from tests.support.robots import PUZZLE, Room
from tests.support.scene import Scene

_MOST_SEATED = 100  # of each state, as an arena has 250 players at most
_PAST_EVERY_DEADLINE = 400  # seconds
# Its goal is one move away, so that dealing it costs no search.
_EASY_PUZZLE = PUZZLE | {"goal": {"robot": "Green", "row": 0, "column": 9}}


class Crowd:
    """`size` records of each kind in each state. `entries` has what each list owes, as made."""

    def __init__(self, api, runtime, clock, size, private):
        self._api, self._clock, self._size, self._private = api, clock, size, private
        self.entries = defaultdict(list)
        if not private:
            self._add_lapsed(runtime)
        self.scene = Scene(api, clock, private)
        self._players = (
            self.scene.ada,
            self.scene.nobody.with_key(self.scene.keys["another player"]),
        )
        if private:
            self.scene.arena.host.patch("/settings", fair=False).ok()
            self.entries["players"] = ["Ada", "Bob"]
            self._add_removed_players()
        else:
            self._add_arenas()
        self._add_games("live", size)
        self._add_timed_games("overdue", size)
        clock.advance(_PAST_EVERY_DEADLINE)
        self._add_timed_games("live", size)

    def _add_lapsed(self, runtime):
        """A few games are older and still live, so that a list has to get past the lapsed ones."""
        usual = runtime.settings
        runtime.settings = replace(usual, retention_days=0)
        self._log_in("Elder")
        self._add_games("elder", 2)
        self._add_timed_games("elder", 2)
        runtime.settings = usual
        elders, self.entries = self.entries, defaultdict(list)
        # An index entry may outlast its record, so some have lapsed with it and some without.
        for state, days in (("ancient", 55), ("lapsed", 45)):
            self._log_in(state)
            self._add_games(state, self._size, bingos=state == "ancient")
            self._add_timed_games(state, self._size)
            for _ in range(self._size):
                Hosted(self._api)
            self._clock.advance(days * DAY)
        self.entries = elders

    def _log_in(self, name):
        self._players = self._api.login(name), self._api.login(f"{name} too")

    def _add_arenas(self):
        for deleted in (False, True):
            for _ in range(self._size):
                self._clock.advance(0.001)
                arena = Hosted(self._api, name="Crowd")
                if deleted:
                    arena.host.delete("/settings").ok()
                else:
                    self.entries["arenas"].append(arena.created["id"])

    def _add_removed_players(self):
        arena = self.scene.arena
        for number in range(self._size):
            guest = arena.join(f"removed {number}")
            self._join("battleship", guest, "bot", "self")
            arena.host.delete(f"/players/{guest.name}").ok()

    def _add_games(self, state, count, bingos=True):
        """Minesweeper, Bingo, runs and challenges, without deadlines."""
        ada = self._players[0]
        for number in range(count):
            self._clock.advance(0.001)
            for user in (f"{state}{number:04}", "Ada")[: 1 if self._private else 2]:
                games = f"/minesweeper/users/{user}/games"
                game_id = ada.post(games, rows=2, columns=2, mines=1).ok(201)["game_id"]
                owner = "ada" if self._private else user.lower()
                self.entries["minesweeper"].append((owner, game_id))
            ada.post("/runs", game="critters", games=1).ok(201)
            if self._private:
                self.scene.arena.host.post("/challenges", name="Quiz", game="critters").ok(201)
            if bingos:
                self.entries["bingos"].append(Bingo(ada, ["word"]).created["gameID"])

    def _add_timed_games(self, state, count):
        ada, bob = self._players
        for number in range(count):
            label = f"{state} {number:04}"
            room = Room(ada, label)
            self.entries["rooms"].append(label)
            if state == "overdue":
                ada.post(f"{room.url}/games", puzzle=_EASY_PUZZLE).ok(201)
            for game in ("battleship", "critters"):
                if self._private:
                    self._join(game, ada, label)
                    self._join(game, bob, label)
                else:  # the one public table would hold a single match between two players
                    self._join(game, ada, label, "house:easy")
        if self._private:
            names = [f"{state} sitter {number}" for number in range(min(count, _MOST_SEATED))]
            self.entries["players"] += names
            for sitter in self.scene.arena.enrol(*names):
                self._join("battleship", sitter, "bot", "self")
                self._join("critters", sitter, "bot", "self")
        elif state == "overdue":  # public joins pair up, so only one seat can be left waiting
            self._join("battleship", ada, "sitter")

    def _join(self, game, player, label, opponent="anyone"):
        if game == "battleship":
            match_id = Sailor(player, label, opponent=opponent).game_id
        else:
            match_id = int(Critter(player, uuid=label, opponent=opponent).match_url.split("/")[-1])
        if match_id not in self.entries[game][-1:]:
            self.entries[game].append(match_id)
