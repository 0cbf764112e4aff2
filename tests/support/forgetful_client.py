"""A Battleship client like most existing ones: a new label at each start, and no error handling.

Run it with a base URL. It plays one game, and prints its id and its result.
"""

import json
import secrets
import sys
import time
from urllib.parse import urlencode
from urllib.request import Request, urlopen

BOARD = [[ship] * ship + [0] * (10 - ship) for ship in (5, 4, 3, 3, 2, 0, 0, 0, 0, 0)]
MOST_POLLS = 3000


def send(path, body=None):
    data = body and json.dumps(body).encode()
    request = Request(sys.argv[1] + path, data, {"Content-Type": "application/json"})
    with urlopen(request, timeout=60) as reply:
        return json.load(reply)


def main():
    user = secrets.token_hex(4)
    seat = {"user": user, **send("/games/join", {"user": user, "board": BOARD})}
    print(seat["game_id"], flush=True)
    shots = (f"{column}{row}" for row in range(1, 11) for column in "ABCDEFGHIJ")
    for _ in range(MOST_POLLS):
        status = send(f"/games/status?{urlencode(seat)}")
        if status["game_status"] != "playing":
            return print(status["game_status"])
        if status["my_turn"]:
            send("/games/fire", {**seat, "shot": next(shots)})
        time.sleep(0.02)
    sys.exit("the game never ended")


if __name__ == "__main__":
    main()
