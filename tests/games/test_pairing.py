import pytest

from chalicelib.games.fleet.pairing import JoinRequest, Lobby, WaitingSeat, decide


class Owing:
    """A tournament in which these pairs have a game left."""

    def __init__(self, *pairs):
        self._pairs = [set(pair) for pair in pairs]

    def owes(self, player, rival):
        return {player, rival} in self._pairs

    def has_games_left(self, player):
        return any(player in pair for pair in self._pairs)


def seat(text):
    owner, label, wants = text.split()
    return owner, label.encode(), wants


EIGHT = [f"a {number} anyone" for number in range(8)]


@pytest.mark.parametrize(
    ("waiting", "joining", "tournament", "action", "relies_on"),
    [
        ([], "a x anyone", None, "wait", []),
        (["b y anyone", "b z anyone"], "a x anyone", None, "pair", [0]),
        (["a y anyone"], "a x anyone", None, "wait", []),
        (["a x anyone"], "a x anyone", None, "reuse_seat", [0]),
        (["a x anyone"], "a x self", None, "wait", []),
        (["b y self", "a z self"], "a x self", None, "pair", [1]),
        (["b y anyone"], "a x house:easy", None, "play_house", []),
        (["b y tournament", "c z tournament"], "a x tournament", Owing("ac"), "pair", [1]),
        (["b y anyone"], "a x tournament", Owing("ab"), "wait", []),
        (["a x tournament"], "a x tournament", Owing("bc"), "no_games_left", []),
        (EIGHT, "a x anyone", None, "too_many_seats", list(range(8))),
        (EIGHT, "b x anyone", None, "pair", [0]),
    ],
)
def test_whom_a_join_meets(waiting, joining, tournament, action, relies_on):
    lobby = Lobby(waiting=tuple(WaitingSeat(n, *seat(text)) for n, text in enumerate(waiting)))
    decision = decide(lobby, JoinRequest(*seat(joining), reuses_seat=True), tournament)
    assert (decision.action, [each.match_id for each in decision.relies_on]) == (action, relies_on)


def test_the_seat_that_a_join_gives_up_makes_room_for_it():
    lobby = Lobby(waiting=tuple(WaitingSeat(n, *seat(text)) for n, text in enumerate(EIGHT)))
    request = JoinRequest(*seat(EIGHT[3]), reuses_seat=False, previous=3)
    assert decide(lobby, request, None).action == "wait"
