"""Short ways to play runs through any client."""


def untried(board):
    return [[r, c] for r, row in enumerate(board["grid"]) for c, at in enumerate(row) if at == "."]


def every_cell(board):
    """A bot that ends each game in one step."""
    return {"cells": untried(board)}


def first_cell(board):
    return {"cells": untried(board)[:1]}


def give_up(_board):
    return {"give_up": True}


def send(player, run, *moves):
    return player.post(f"/runs/{run['id']}/moves", step=run["step"], moves=moves)


def step(player, run, bot):
    return send(player, run, *({"n": board["n"], **bot(board)} for board in run["boards"])).ok()


def play_out(player, run, bot):
    while run["status"] == "playing":
        run = step(player, run, bot)
    return run


def ended_games(player, run):
    return [game for page in player.pages(f"/runs/{run['id']}/games") for game in page]


def replay(player, run, n):
    return player.get(f"/runs/{run['id']}/games/{n}").ok()
