"""Players of Battleship and Critters. Most resign early: starts and ends are the hard commits."""

from abc import ABC, abstractmethod
from functools import partial

from testkit.simulation.client import Client, Reply, Verdict
from testkit.simulation.games.fleet_model import Cell, FleetModel, Seat

TURN_CLOCK = 30
_JOINS, _JOIN_ATTEMPTS = 3, 6
_RUSH_EVERY = 20
_MOST_IDLE_POLLS, _POLL_SECONDS = 3, 4


class FleetGame(ABC):
    ships: tuple[int, ...]  # each starts a row of its own

    def __init__(self, host: Client, players: list[Client]) -> None:
        self._host, self._players = host, players
        self._random, self._scheduler = host.cloud.random, host.cloud.scheduler
        tournament = host.get("/tournament") if host.arena else {}
        is_contest = tournament.get("game") == host.game
        self._model = FleetModel(host, tournament["games_per_pair"] if is_contest else None)
        self._lengths: dict[int, int] = {}  # how many shots each match is meant to last

    @abstractmethod
    def join(self, player: Client) -> tuple[Verdict, int, int | None]:
        """Also the match, and the seat if the reply gives it."""

    @abstractmethod
    def take_turn(self, player: Client, match_id: int, seat: Seat) -> bool | None:
        """Whether there was anything to do; None once the match is over."""

    def play(self) -> None:
        self._scheduler.together(partial(self._career, player) for player in self._players)
        if self._host.arena:  # several readers find the same deserted matches overdue
            self._scheduler.sleep(TURN_CLOCK)
            standings = partial(self._host.call, f"GET /standings?game={self._host.game}")
            self._scheduler.together([standings] * 3)

    def audit(self) -> None:
        self._model.audit()

    def _career(self, player: Client) -> None:
        joins = self._model.joins[player.name]
        while len(joins) < _JOIN_ATTEMPTS and joins.count("done") < _JOINS:
            verdict, match_id, index = self.join(player)
            joins.append(verdict)
            if verdict != "done":  # those turned away come back together, and race for the seats
                self._scheduler.sleep(_RUSH_EVERY - self._scheduler.now() % _RUSH_EVERY)
                continue
            seat = Seat(self._targets(match_id), index)
            seat = self._model.seats[match_id].setdefault(player.name, seat)
            works = [partial(self._play_match, player, match_id, seat)]
            if self._random.random() < 0.25:
                works.append(partial(self._watch, match_id))
            if self._host.arena and self._random.random() < 0.15:
                works.append(partial(self._void, match_id))
            self._scheduler.together(works)

    def _targets(self, match_id: int) -> list[Cell]:
        hits = [(row, column) for row, ship in enumerate(self.ships) for column in range(ship)]
        misses = [(7, column) for column in range(self._random.randrange(3))]
        length = self._lengths.setdefault(match_id, self._random.choice([1, 2, 3, 3, 4, 5, 99]))
        return [*misses, *hits][:length]

    def _play_match(self, player: Client, match_id: int, seat: Seat) -> None:
        idle_polls = 0
        while idle_polls < _MOST_IDLE_POLLS:
            acted = self.take_turn(player, match_id, seat)
            if acted is None:
                return
            idle_polls = 0 if acted else idle_polls + (1 if seat.targets else _MOST_IDLE_POLLS)
            if not acted or player.game == "battleship":
                self._wait_for_rival(match_id)
        # The others walk away: a later join resigns for them, or their clock runs out.
        if self._random.random() < 0.7:
            request = f"POST /matches/{player.game}/{match_id}/resign"
            if player.call(request, may_refuse=["game_over"]).done:
                seat.told_won = False

    def _wait_for_rival(self, match_id: int) -> None:
        """Peeks at the model, so that the operations are moves more than they are polls."""
        seats = self._model.seats[match_id].values()
        before = [len(seat.targets) for seat in seats]
        for _ in range(_POLL_SECONDS * 5):
            self._scheduler.sleep(0.2)
            if before != [len(seat.targets) for seat in seats]:
                return

    def _watch(self, match_id: int) -> None:
        url = self._host.get(f"/matches/{self._host.game}/{match_id}")["socket"]
        if socket := self._host.listen(url):
            self._model.sockets.append((match_id, socket))

    def _void(self, match_id: int) -> None:
        """The seat may still be waiting by then, or the match be in play or over."""
        self._host.pause(_POLL_SECONDS * 2)
        request = f"POST /matches/{self._host.game}/{match_id}/void"
        reply = self._host.call(request, {"reason": "disputed"}, ["bad_request"])
        self._model.voids.append((match_id, reply.verdict))

    def _volley(self, seat: Seat) -> list[Cell]:
        """Sometimes two shots race each other."""
        return seat.targets[: self._random.choice([1, 1, 2])]


class Battleship(FleetGame):
    ships = (5, 4, 3, 3, 2)

    def join(self, player: Client) -> tuple[Verdict, int, int | None]:
        board = [[ship] * ship + [0] * (10 - ship) for ship in (*self.ships, 0, 0, 0, 0, 0)]
        body = {"user": player.name, "board": board}
        reply = player.call("POST /games/join", body, ["no_games_left"])
        return reply.verdict, reply.json["game_id"] if reply.done else 0, None

    def take_turn(self, player: Client, match_id: int, seat: Seat) -> bool | None:
        request = f"GET /games/status?user={player.name}&game_id={match_id}"
        status = player.insist(request, may_refuse=["seat_lapsed"])
        if not status.done:
            return None
        if status.json["game_status"] != "playing":
            seat.told_won = status.json["game_status"] == "won"
            return None
        volley = self._volley(seat) if status.json["my_turn"] else []
        self._scheduler.together(partial(self._fire, player, match_id, seat, c) for c in volley)
        return bool(volley)

    def _fire(self, player: Client, match_id: int, seat: Seat, cell: Cell) -> None:
        shot = f"{'ABCDEFGHIJ'[cell[1]]}{cell[0] + 1}"
        body = {"user": player.name, "game_id": match_id, "shot": shot}
        reply = player.call("POST /games/fire", body, ["not_your_turn", "game_over"])
        seat.shots.append((cell, reply.verdict))
        if reply.done:
            seat.targets.remove(cell)


class Critters(FleetGame):
    ships = (5, 4, 3, 2, 1)
    _ANIMALS = ("fox", "badger")
    _OVER = ("game_over", "seat_lapsed")

    def join(self, player: Client) -> tuple[Verdict, int, int | None]:
        reply = player.call(f"GET /apis?uuid={player.name}", None, ["too_late", "no_games_left"])
        if not reply.done:
            return reply.verdict, 0, None
        animal, link = reply.json["animal"], reply.headers["Link"]
        pieces = [[ship, row, 0] for row, ship in enumerate(self.ships)]
        body = {"uuid": player.name, "positions": {"horizontal": pieces, "vertical": []}}
        player.insist(f"POST /apis/{animal}", body, self._OVER)
        return "done", int(link.partition(">")[0].rpartition("/")[2]), self._ANIMALS.index(animal)

    def take_turn(self, player: Client, match_id: int, seat: Seat) -> bool | None:
        replies: list[Reply] = []

        def shoot(cell: Cell) -> None:
            replies.append(self._shoot(player, seat, cell))

        self._scheduler.together(partial(shoot, cell) for cell in self._volley(seat))
        if seat.told_won is not None or any(reply.verdict == "refused" for reply in replies):
            return None
        return any(reply.done and reply.json["result"] != "AWOL" for reply in replies)

    def _shoot(self, player: Client, seat: Seat, cell: Cell) -> Reply:
        body = {"uuid": player.name, "animal": self._ANIMALS[seat.index or 0], "shot": cell}
        reply = player.call("PUT /apis", body, self._OVER)
        verdict = reply.verdict
        match reply.json if reply.done else None:
            case {"result": "AWOL"}:
                verdict = "refused"
            case {"result": "win" | "lose" as result}:  # this shot ended it, or came too late
                verdict, seat.told_won = "doubt", result == "win"
            case {"killed_enemies": 15}:  # in fair play, shots after the last hit are not counted
                verdict = "doubt"
                seat.targets.remove(cell)
            case {"result": _}:
                seat.targets.remove(cell)
        seat.shots.append((cell, verdict))
        return reply
