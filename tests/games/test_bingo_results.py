"""Once a bingo has ended, its scores and bingos stay as they are until a new deal."""

import pytest

from tests.support.arenas import Hosted
from tests.support.bingo import Bingo
from tests.support.doubles import at_once, on_both_stores

pytestmark = on_both_stores

# So few words fill a card that marks carried over to a new one are sure to make bingos.
FIRST_WORDS, LATER_WORDS = ["synergy", "pivot"], ["synergy"]


class Party:
    """Ada has the top row, and lacks one cell of the second. Bob has not joined."""

    def __init__(self, api):
        self.arena = Hosted(api)
        self.ada, self.bob = self.arena.enrol("Ada", "Bob")
        self.game = Bingo(self.arena.host, FIRST_WORDS)
        self.card = self.game.join(self.ada)
        self.card.mark(*range(9))

    def result(self):
        return self.game.get()["scores"], self.game.bingos()

    def end(self):
        scores = self.arena.host.post(f"{self.game.url}/end").ok()["scores"]
        return scores, self.game.bingos()

    def join(self, player):
        return player.put(f"{self.game.url}/players")

    def edit_keeping_marks(self):
        return self.game.edit(words=LATER_WORDS, keepMarks=True)

    def ada_with_a_new_key(self):
        return self.arena.client(self.arena.host.post("/players/Ada/key").ok())


REQUESTS = {
    "a mark": lambda party: party.ada.put(f"{party.card.url}/9/mark"),
    "an unmark": lambda party: party.ada.delete(f"{party.card.url}/0/mark"),
    "a newcomer's join": lambda party: party.join(party.bob),
    "an edit that keeps marks": Party.edit_keeping_marks,
}


@pytest.fixture
def party(api):
    return Party(api)


@pytest.fixture
def end_before_next_commit(party, calls, monkeypatch):
    """Ends the game between the next request's reads and its commit, and notes the result."""

    def arrange():
        commit, results = calls.commit, []

        def end_first(writes):
            monkeypatch.setattr(calls, "commit", commit)
            results.extend(at_once(Party.end, [party]))
            commit(writes)

        monkeypatch.setattr(calls, "commit", end_first)
        return results

    return arrange


def is_done_or_too_late(reply):
    return reply.status == 200 or reply.refusal == (409, "game_ended")


@pytest.mark.parametrize("late", REQUESTS)
def test_a_request_after_the_end_is_refused(party, late):
    final = party.end()
    assert REQUESTS[late](party).refusal == (409, "game_ended")
    assert party.result() == final


@pytest.mark.parametrize("late", REQUESTS)
def test_a_request_that_the_end_overtakes_is_refused(party, end_before_next_commit, late):
    results = end_before_next_commit()
    reply = REQUESTS[late](party)
    assert [party.result()] == results
    assert reply.refusal == (409, "game_ended")


def test_rejoining_after_the_end_carries_no_marks_into_the_result(party):
    party.edit_keeping_marks().ok()
    final = party.end()
    assert is_done_or_too_late(party.join(party.ada))
    assert party.result() == final


def test_a_rejoin_that_the_end_overtakes_changes_nothing(party, end_before_next_commit):
    party.edit_keeping_marks().ok()
    results = end_before_next_commit()
    assert is_done_or_too_late(party.join(party.ada))
    assert [party.result()] == results


def test_a_new_key_gets_the_ended_card_back_unchanged(party):
    final = party.end()
    card = party.game.join(party.ada_with_a_new_key())
    assert [cell["marked"] for cell in card.dealt["words"]] == [True] * 9 + [None] * 16
    assert party.result() == final


def test_a_new_key_carries_no_marks_into_the_result(party):
    party.edit_keeping_marks().ok()
    final = party.end()
    assert is_done_or_too_late(party.join(party.ada_with_a_new_key()))
    assert party.result() == final


def test_a_bingo_can_be_verified_after_the_end(party):
    _, (bingo,) = party.end()
    party.arena.host.put(f"{party.game.url}/bingos/{bingo['bingoID']}", verified=True).ok()
    (score,), bingos = party.result()
    assert bingos == [bingo | {"verified": True}]
    assert (score["wordScore"], score["bingoScore"]) == (9, 1)


def test_a_new_deal_reopens_the_game(party):
    party.edit_keeping_marks().ok()
    party.end()
    party.join(party.ada)
    assert party.arena.host.post(f"{party.game.url}/deal").ok()["status"] == "open"
    party.game.join(party.ada).mark(0)
    party.game.join(party.bob).mark(*range(5))
    scores, _ = party.result()
    found = [(score["name"], score["wordScore"], score["bingoScore"]) for score in scores]
    assert found == [("Bob", 5, 1), ("Ada", 1, 0)]
