"""Everyone joins at once, from two tabs that then mark the same card."""

from functools import partial
from typing import Any

from testkit.simulation.client import Client, Socket
from testkit.simulation.report import Harm

_MARKS = 5
_TABS_CELLS = [(0, 1, 2), (3, 4)]  # together, the top row


class Bingo:
    def __init__(self, host: Client, players: list[Client]) -> None:
        self._host, self._players = host, players
        self._url = ""
        self._cards: dict[str, set[str]] = {player.name: set() for player in players}
        self._marks: dict[tuple[str, int], bool] = {}
        self._sockets: list[Socket] = []

    def play(self) -> None:
        host = self._host
        game = host.insist("POST /api/games", {"name": "Talk", "words": list("abcdefgh")}).json
        self._url = f"/api/games/{game['gameID']}"
        tabs = [partial(self._tab, p, cells) for p in self._players for cells in _TABS_CELLS]
        listeners = [partial(self._listen, game["socket"], delay) for delay in (0, 1, 5)]
        start = partial(host.insist, f"POST {self._url}/start")
        host.cloud.scheduler.together([*tabs, *listeners, start])
        host.insist(f"POST {self._url}/end")

    def audit(self) -> None:
        host, game = self._host, self._host.get(self._url)
        names = sorted(score["name"] for score in game["scores"])
        host.expect(names == sorted(self._cards), Harm.SEAT, f"the cards are those of {names}")
        host.expect(game["status"] == "ended", Harm.LOST, "the end of the game")
        for player in self._players:
            self._audit_card(player)
        scores = {score["name"]: score for score in game["scores"]}
        for socket in self._sockets:
            host.expect_heard(_newest(socket), (game["status"], scores))

    def _audit_card(self, player: Client) -> None:
        card_id, *others = sorted(self._cards[player.name])
        player.expect(not others, Harm.EXTRA, f"{player.name} was dealt more than one card")
        card = player.call(f"GET /api/card/{card_id}", may_refuse=["not_found"])
        player.expect(card.done, Harm.LOST, f"the card of {player.name}")
        for cell in card.json.get("words", ()):
            marked = self._marks.get((player.name, cell["index"]), cell["marked"])
            player.expect(cell["marked"] == marked, Harm.LOST, f"{player.name}'s mark {cell}")

    def _tab(self, player: Client, cells: tuple[int, ...]) -> None:
        card_id = player.insist(f"PUT {self._url}/players").json["cardID"]
        self._cards[player.name].add(card_id)
        known = list(cells)
        for _ in range(_MARKS):
            cell = player.cloud.random.choice(known)
            marked = not self._marks.get((player.name, cell))
            if player.call(f"{'PUT' if marked else 'DELETE'} /api/card/{card_id}/{cell}/mark").done:
                self._marks[player.name, cell] = marked
            else:  # either state is now right, so go on with a cell further down
                self._marks.pop((player.name, cell), None)
                known[known.index(cell)] = (cell + 5) % 25
            player.pause(0.05)

    def _listen(self, url: str, delay: float) -> None:
        self._host.pause(delay)
        if socket := self._host.listen(url):
            self._sockets.append(socket)


def _newest(socket: Socket) -> tuple[str | None, dict[str, Any]]:
    """The game's status and the scores, for a listener who keeps the highest versions."""
    news = [entry for frame in socket.frames for entry in (frame, *frame.get("updates", ()))]
    statuses = [(entry["version"], entry["status"]) for entry in news if "status" in entry]
    scores = [score for frame in socket.frames for score in frame["scores"]]
    scores.sort(key=lambda score: score["version"])
    return max(statuses, default=(0, None))[1], {score["name"]: score for score in scores}
