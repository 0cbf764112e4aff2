"""A Critters bot for Parlour. Run it with `python3 critters.py URL`; improve choose_shot."""

from __future__ import annotations
import argparse
import json
import operator
import random
import sys
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from http.client import HTTPException
from typing import Any
from unicodedata import normalize
from urllib.error import HTTPError
from urllib.parse import quote, urlencode
from urllib.request import Request, urlopen

SIZE = 8
PIECES = [5, 4, 3, 2, 1]

Cell = tuple[int, int]  # (row, column), from 0


def choose_shot(shots: dict[Cell, str]) -> Cell:
    """Where to shoot next. IMPROVE THIS.

    `shots` holds this game's shots, oldest first: {(0, 3): "miss", (5, 5): "hit"}.
    An idea: after a hit, try the four cells next to it.
    """
    cells = [(row, column) for row in range(SIZE) for column in range(SIZE)]
    return random.choice([cell for cell in cells if cell not in shots])


def place_pieces() -> dict[str, list[list[int]]]:
    """A random layout. Each piece is [length, row, column] of its top left end."""
    positions: dict[str, list[list[int]]] = {"horizontal": [], "vertical": []}
    taken: set[Cell] = set()
    for length in PIECES:
        while True:
            direction = random.choice(["horizontal", "vertical"])
            line, start = random.randrange(SIZE), random.randint(0, SIZE - length)
            cells = [(line, start + step) for step in range(length)]
            if direction == "vertical":
                cells = [(column, row) for row, column in cells]
            if taken.isdisjoint(cells):
                break
        taken.update(cells)
        positions[direction].append([length, *cells[0]])
    return positions


# You need not change anything below this line.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", help="your personal URL, or the server's address")
    parser.add_argument("--games", type=int, help="stop after this many (default: never)")
    parser.add_argument("--opponent", help="anyone, self, or house:easy, house:medium, house:hard")
    parser.add_argument("--name", help="your name; with a personal URL, it tells your bots apart")
    parser.add_argument("--pause", type=float, default=0.1, help="seconds between moves")
    options = read_options(parser, live_only=["games", "opponent"])
    server = Server(options.url)
    if options.run or options.challenge:
        return take_run(server, options, "critters", {}, Shooter(choose_shot, SIZE).move)
    player = server.me("name")
    # With the same uuid, a restarted bot gets its seat back and keeps nobody waiting.
    uuid = options.name or player or f"bot-{random.randrange(10**6)}"
    played = 0
    while played != options.games:
        animal = take_seat(server, uuid, options.opponent, options.pause)
        try:
            result = play(server, uuid, animal, options.pause)
        except Refused as refusal:
            if refusal.code not in ("seat_lapsed", "no_seat"):  # these mean: take another seat
                raise
        else:
            played, server.waiting_reason = played + 1, ""
            print(f"Game {played}: {result}", flush=True)


def take_seat(server: Server, uuid: str, opponent: str | None, pause: float) -> str:
    """Wait for a seat and an opponent, and give our animal."""
    excuses = {
        "no_games_left": "No games left; waiting for the host",
        "too_late": "The table is taken; waiting for it",
    }
    polls, delays = enumerate(waits(pause)), waits(0.5, 5)
    while True:
        try:
            seat = server.call("GET", "/apis", uuid=uuid, opponent=opponent)
            if seat["ready_to_go"]:
                return str(seat["animal"])
            count, wait = next(polls)
            if is_time_to_ask(count, wait):
                server.say_what_is_awaited()
            time.sleep(wait)
        except Refused as refusal:
            if refusal.code not in excuses:
                raise
            server.say_waiting(excuses[refusal.code])
            time.sleep(next(delays))


def play(server: Server, uuid: str, animal: str, pause: float) -> str:
    def send(method: str, **values: Any) -> Any:
        try:
            return server.call(method, f"/apis/{animal}", uuid=uuid, **values)
        except Refused as refusal:
            if refusal.code not in ("game_over", "already_placed"):  # the latter after a restart
                raise
            return refusal.reply

    shots: dict[Cell, str] = {}
    reply = send("POST", positions=place_pieces())
    while "winner" not in reply and list(shots.values()).count("hit") < sum(PIECES):
        row, column = ask_for_cell(choose_shot, SIZE, SIZE, dict(shots))
        for wait in waits(pause):
            time.sleep(wait)
            reply = send("PUT", shot=[row, column])
            if reply["result"] != "AWOL":  # AWOL: the opponent has not placed yet
                break
        shots[row, column] = reply["result"]
    # Where the fewest shots win, the opponent may still catch up. Shots now only ask who won.
    polls = waits(pause)
    while "winner" not in reply:
        time.sleep(next(polls))
        reply = send("PUT", shot=[0, 0])
    return f"{'won' if reply['winner'] == animal else 'lost'} after {len(shots)} shots"


def ask(function: Callable[..., Any], *given: Any) -> Any:
    try:
        return function(*given)
    except Exception as error:
        traceback.print_exc()
        sys.exit(f"Stopped: {function.__name__} raised {error!r}, at the line shown above.")


def ask_for_cell(
    function: Callable[..., Any], rows: int, columns: int, *given: Any
) -> tuple[int, int]:
    answer = ask(function, *given)
    try:
        row, column = map(operator.index, answer)
        if 0 <= row < rows and 0 <= column < columns:
            return row, column
    except (TypeError, ValueError):
        pass
    wanted = f"(row, column) from (0, 0) to {(rows - 1, columns - 1)}"
    sys.exit(f"Stopped: {function.__name__} returned {answer!r}, not {wanted}.")


def read_options(
    parser: argparse.ArgumentParser,
    live_only: Sequence[str],
    run_only: Sequence[str] = (),
    of_game: Sequence[str] = (),
    window: int = 100,
) -> argparse.Namespace:
    """Add the options of runs, and refuse any option that would have no effect."""
    group = parser.add_argument_group("to score the bot on many solo games")
    group.add_argument("--run", type=int, metavar="N", help="play N games, and give the score")
    group.add_argument("--seed", help="the same seed deals the same boards")
    group.add_argument("--label", help="a name for this version of the bot")
    group.add_argument("--window", type=int, metavar="N", help="games in play at once, up to 100")
    group.add_argument("--challenge", metavar="ID", help="take the host's challenge")
    group.add_argument("--again", action="store_true", help="spend another attempt at it")
    parser.set_defaults(window=window)
    options = parser.parse_args()

    def refuse(names: Sequence[str], why: str) -> None:
        for name in names:
            if getattr(options, name) != parser.get_default(name):
                parser.error(f"--{name} {why}")

    if options.run is not None and options.run < 1:
        parser.error("--run must be 1 or more")
    if options.challenge:
        refuse(["run", "seed", *of_game], "cannot go with --challenge, which sets it")
    else:
        refuse(["again"], "needs --challenge")
    if options.run or options.challenge:
        refuse(live_only, "is only for live play")
    else:
        refuse(["seed", "label", "window", *run_only], "needs --run")
    return options


def take_run(
    server: Server,
    options: argparse.Namespace,
    game: str,
    rules: dict[str, Any],
    move: Callable[[Any, Any], dict[str, Any]],
) -> None:
    """Play a run to its end. `move` is given a board and the run's options for the game."""
    if not (player := server.me("name")):
        if "/arenas/" in server.url or not options.name:
            sys.exit("Stopped: a run needs your personal URL, or the server's address and --name.")
        player = server.log_in(options.name)
    if options.challenge:
        run = open_attempt(server, player, options, game)
    else:
        run = open_run(server, player, options, game, rules)
    run = play_run(server, run, move)
    summary, unit = run["summary"], run["summary"]["unit"]
    score = f"Score: {amount(summary['mean'], unit)} {unit.replace('_', ' ')}"
    print(f"{score} over {run['games']} games ({interval(summary, unit)})")
    if forfeited := run["games"] - run["played"]:
        print(f"The run was ended early, so {forfeited} games got the worst score")
    if not run["challenge"]:
        compare_with_last(server, player, run)
    print(f"Page: {run['page']}")


def open_run(
    server: Server, player: str, options: argparse.Namespace, game: str, rules: dict[str, Any]
) -> Any:
    """The unfinished run that these options describe, or else a new one."""
    label = normalize("NFC", options.label or "").strip() or None  # as the server will keep it
    wanted = {"game": game, "games": options.run, "window": options.window, "label": label}
    if options.seed:
        wanted["seed"] = options.seed
    while True:
        for run in runs_like(server, player, **wanted, options=rules, status="playing"):
            note(f"Resuming run {run['id']}, seed {run['seed']}. Another --label starts afresh.")
            return server.call("GET", f"/runs/{run['id']}")
        # If the reply is lost, the run may exist, so look for it before asking again.
        new = server.call("POST", "/runs", repeat=False, **wanted, **rules)
        if new:
            note(f"Started run {new['id']}, seed {new['seed']}")
            return new


def open_attempt(server: Server, player: str, options: argparse.Namespace, game: str) -> Any:
    """The player's latest attempt. Only the first, or --again, starts a new one."""
    path = f"/challenges/{quote(options.challenge, safe='')}"
    challenge = server.call("GET", path)
    if challenge["game"] != game:
        sys.exit(f"Stopped: that challenge is in {challenge['game']}, and this bot plays {game}.")
    mine = {"player": player, "challenge": challenge["id"], "limit": 1}
    before = server.call("GET", "/runs", **mine)
    if before and before[0]["status"] == "playing":
        note(f"Resuming your attempt at {challenge['name']}")
        return server.call("GET", f"/runs/{before[0]['id']}")
    if before and not options.again:
        note("You have finished this challenge. --again spends another attempt; the latest counts.")
        return before[0]
    values = {"window": options.window, "label": options.label}
    while not (run := server.call("POST", f"{path}/runs", repeat=False, **values)):
        latest = server.call("GET", "/runs", **mine)  # the lost reply may have spent an attempt
        if latest and not (before and before[0]["id"] == latest[0]["id"]):
            run = server.call("GET", f"/runs/{latest[0]['id']}")
            break
    until = f"; it ends at {run['deadline']}" if run["deadline"] else ""
    note(f"Started {'another' if before else 'your first'} attempt at {challenge['name']}{until}")
    return run


def play_run(server: Server, run: Any, move: Callable[[Any, Any], dict[str, Any]]) -> Any:
    path, next_report = f"/runs/{run['id']}/moves", 0.0
    while run["status"] == "playing":
        if time.monotonic() >= next_report:
            next_report = time.monotonic() + 2
            note(f"{run['played']} of {run['games']} games played, step {run['step']}")
        moves = [{"n": board["n"], **move(board, run["options"])} for board in run["boards"]]
        try:
            run = server.call("POST", path, step=run["step"], moves=moves)  # safe to send twice
        except Refused as refusal:
            if refusal.code != "wrong_step":
                raise
            sys.exit("Stopped: another bot is playing this run. Give each its own --label.")
    return run


def compare_with_last(server: Server, player: str, run: Any) -> None:
    alike = runs_like(server, player, **{key: run[key] for key in ("game", "options", "seed")})
    whole = [each for each in alike if each["id"] != run["id"] and each["played"] == each["games"]]
    if not whole:
        return
    other = next((each for each in whole if each["games"] == run["games"]), whole[0])
    gap = server.call("GET", f"/runs/{run['id']}/compare", **{"with": other["id"]})
    verdicts = {"better": "Better than", "worse": "Worse than"}
    verdict = verdicts.get(gap["verdict"], "No clear difference from")
    name, unit = other["label"] or f"run {other['id']}", run["summary"]["unit"]
    difference = f"{amount(gap['difference'], unit, '+')} {unit.replace('_', ' ')}"
    print(f"{verdict} {name}: {difference} ({interval(gap, unit, '+')})")


def runs_like(server: Server, player: str, **wanted: Any) -> list[Any]:
    """Those of the player's latest runs that have these values, newest first."""
    runs = server.call("GET", "/runs", player=player, limit=50)
    return [run for run in runs if {**run, **wanted, "challenge": None} == run]


def amount(value: float, unit: str, sign: str = "") -> str:
    return f"{value:{sign}.2f}" if unit == "shots" else f"{value:{sign}.1%}"


def interval(figures: Any, unit: str, sign: str = "") -> str:
    if figures["low"] is None:
        return "too few games for an interval"
    low, high = (amount(figures[end], unit, sign) for end in ("low", "high"))
    return f"95% interval {low} to {high}"


class Refused(Exception):
    """The server said no. `code` says why, such as "wrong_key"."""

    def __init__(self, reply: dict[str, Any]) -> None:
        super().__init__(reply["message"])
        self.reply, self.code = reply, reply.get("error")


class Server:
    def __init__(self, url: str) -> None:
        if not url.startswith(("http://", "https://")):
            sys.exit("The URL must start with http:// or https://")
        self.url, self.has_answered = url.rstrip("/"), False
        self.headers = {"Content-Type": "application/json"}
        self.last_notice, self.waiting_reason = "", ""

    def call(self, method: str, path: str, *, repeat: bool = True, **values: Any) -> Any:
        """Try until there is a reply. With repeat=False, give None if one may have been lost."""
        for wait in waits(0.2, 5):
            status, retry_after, reply = self._send(method, path, values)
            is_ours = isinstance(reply, dict) and "message" in reply
            if 200 <= status < 300 and reply is not None:
                return reply
            if status not in (0, 408, 429, 500, 502, 503, 504):
                raise Refused(reply if is_ours else {"message": "this is not a Parlour server"})
            if is_ours and status == 500 and reply.get("error") != "internal_server_error":
                raise Refused(reply)  # Critters refuses with 500
            if not self.has_answered and wait > 0.8:
                raise Refused({"message": "nothing answers at that address"})
            if is_ours and reply.get("error") == "slow_down":  # a run's ordinary pacing
                time.sleep(retry_after or wait)
                continue
            note(f"The server is busy or away ({status or 'no reply'}); waiting")
            time.sleep(max(retry_after, wait) + random.uniform(0, wait))  # not all at once
            if not repeat and status != 429:  # after a 429, nothing has happened
                return None

    def _send(self, method: str, path: str, values: dict[str, Any]) -> tuple[int, int, Any]:
        """The status (0 for no reply), the seconds in Retry-After, and the JSON."""
        values = {key: value for key, value in values.items() if value is not None}
        url, body = self.url + path, json.dumps(values).encode()
        if method == "GET":
            url, body = f"{url}?{urlencode(values)}", b""
        request = Request(url, body or None, self.headers, method=method)
        try:
            try:
                response = urlopen(request, timeout=15)
            except HTTPError as refusal:
                response = refusal
            with response:
                text = response.read()
        except (OSError, HTTPException):
            return 0, 0, None
        self.has_answered = True
        if (notice := response.headers.get("Parlour-Notice")) and notice != self.last_notice:
            self.last_notice = notice
            note(notice)
        retry_after = response.headers.get("Retry-After", "")
        try:
            reply = json.loads(text)
        except ValueError:
            reply = None
        return response.status, int(retry_after) if retry_after.isdigit() else 0, reply

    def me(self, field: str) -> Any:
        """A fact about the player whose personal URL this is, or None if it is nobody's."""
        try:
            return self.call("GET", "/me").get(field)
        except Refused as refusal:
            if refusal.code != "unauthorized":
                raise
            return None

    def log_in(self, name: str) -> str:
        login = self.call("POST", "/api/login", username=name)
        self.headers["Player-ID"] = login["playerID"]
        return str(login["name"])

    def say_waiting(self, reason: str) -> None:
        """Say it once, until `waiting_reason` is cleared."""
        if reason != self.waiting_reason:
            self.waiting_reason = reason
            note(reason)

    def say_what_is_awaited(self) -> None:
        self.say_waiting(f"Waiting for {self.me('waiting_for') or 'an opponent'}")


def is_time_to_ask(polls: int, wait: float) -> bool:
    """What a seat waits for can change, as when a tournament starts, so a bot keeps asking."""
    return wait > 0.3 and polls % 4 == 0


def waits(first: float, longest: float = 1) -> Iterator[float]:
    """Ever longer waits, because each request costs the server's owner something."""
    while True:
        yield first
        first = min(first * 1.5 + 0.01, longest)


def note(text: str) -> None:
    print(text, file=sys.stderr)


def launch(main: Callable[[], None]) -> None:
    try:
        main()
    except Refused as refusal:
        sys.exit(f"Stopped: {refusal}. Check your URL and options.")
    except KeyboardInterrupt:
        sys.exit(130)


class Shooter:
    """Remembers the order of each game's shots in a run, which a grid does not show."""

    def __init__(self, choose: Callable[..., Any], size: int) -> None:
        self.choose, self.size, self.has_repeated = choose, size, False
        self.shots: dict[int, dict[tuple[int, int], str]] = {}
        self.last_shot: dict[int, tuple[int, int]] = {}

    def move(self, shown: dict[str, Any], rules: dict[str, Any]) -> dict[str, Any]:
        n, grid = shown["n"], shown["grid"]
        shots = self.shots.setdefault(n, {})
        news = [self.last_shot[n]] if n in self.last_shot else []
        if len(shots) + len(news) != self.size**2 - "".join(grid).count("."):
            # After a restart, the earlier shots can only be listed row by row.
            news += [divmod(at, self.size) for at in range(self.size**2)]
        for row, column in news:
            if (mark := grid[row][column]) != ".":
                shots[row, column] = {"o": "miss", "x": "hit"}.get(mark, "sunk")
        cell = self.last_shot[n] = ask_for_cell(self.choose, self.size, self.size, dict(shots))
        if cell in shots and not self.has_repeated:
            self.has_repeated = True
            note(f"{self.choose.__name__} repeated {cell}; each repeat counts as a shot")
        return {"cells": [cell]}


if __name__ == "__main__":
    launch(main)
