"""Critters' operations. Requests never name their match, so bookmarks lead to it."""

from typing import NamedTuple

from chalicelib.arenas.record import Opponent
from chalicelib.arenas.visit import Context
from chalicelib.errors import Refusal
from chalicelib.games.critters import rules
from chalicelib.games.critters.rules import ANIMALS, Animal, IllegalLayout, Layout
from chalicelib.games.fleet import house, seating
from chalicelib.games.fleet.lobby import Joining
from chalicelib.games.fleet.match import Match, lose
from chalicelib.games.fleet.repository import MatchRepository
from chalicelib.games.fleet.seating import Seated, recall, remember

_TABLE = "table"  # the bookmark of the public arena's one table


class Fired(NamedTuple):
    match: Match
    seat: int
    hit: bool | None


def take_seat(context: Context, uuid: str, opponent: Opponent | None) -> Seated:
    def operation(matches: MatchRepository) -> Seated:
        now, own_bookmark = matches.tx.now, seating.ticket(context, uuid).hex()
        held = recall(matches, own_bookmark) if uuid else None
        if held and not held.match.reason:
            return Seated(matches.save(rules.wait(*held, now)), held.seat)
        if context.arena.is_private:
            seat = seating.new_seat(context, "", uuid, now)
            seated = Joining(matches, seat, opponent).join()
            remember(matches, _newest_seat(context, ANIMALS[seated.seat]), seated)
        else:
            seated = _sit_at_public_table(matches, uuid, opponent)
            if uuid:
                remember(matches, own_bookmark, seated)
        return seated

    return seating.transact(context, "critters", operation)


def _sit_at_public_table(matches: MatchRepository, uuid: str, opponent: Opponent | None) -> Seated:
    context, now = matches.context, matches.tx.now
    against_house = opponent in house.LEVELS
    needs_table = not (against_house and uuid)  # a uuid finds its match without it
    table = recall(matches, _TABLE) if needs_table else None
    fox_waits = table is not None and table.match.status == "waiting" and not against_house
    if table and not fox_waits and not rules.table_is_free(table.match, now):
        raise Refusal("Too late: Sorry someone has beat you to it", "too_late")  # documented
    name = context.caller.name if context.caller else ANIMALS[fox_waits]
    seated = Joining(matches, seating.new_seat(context, name, uuid, now), opponent).join()
    if needs_table:
        remember(matches, _TABLE, seated)
    return seated


def place(context: Context, uuid: str, animal: Animal, layout: Layout) -> None:
    def operation(matches: MatchRepository) -> None:
        match, seat = _seated(matches, uuid, animal)
        if match.reason:
            raise _tell(matches, match, seat, _over(match, seat))
        try:
            matches.save(rules.place(match, seat, layout, matches.tx.now))
        except IllegalLayout as fault:
            winner = {"winner": ANIMALS[1 - seat]}
            forfeit = Refusal(f"{fault}; you forfeit the match", "bad_placement", extra=winner)
            lost = lose(match, seat, "bad_placement", matches.tx.now)
            raise _tell(matches, lost, seat, forfeit) from None

    seating.transact(context, "critters", operation)


def shoot(context: Context, uuid: str, animal: Animal, x: int, y: int) -> Fired:
    def operation(matches: MatchRepository) -> Fired:
        match, seat = _seated(matches, uuid, animal)
        hit = None
        if not match.reason:
            match, hit = rules.shoot(match, seat, x, y, matches.tx.now)
            if (answer := house.reply(match, context.runtime.random)) is not None:
                match = rules.strike(match, house.SEAT, answer, matches.tx.now)
        elif match.seats[seat].told or match.winner is None:
            raise _over(match, seat)
        if match.reason:
            match = match.with_seat(seat, told=True)
        return Fired(matches.save(match), seat, hit)

    return seating.transact(context, "critters", operation)


def _seated(matches: MatchRepository, uuid: str, animal: Animal) -> Seated:
    context, seat = matches.context, ANIMALS.index(animal)
    held = recall(matches, seating.ticket(context, uuid).hex()) if uuid else None
    if held:
        if held.seat != seat:
            raise Refusal(f"that uuid plays the {ANIMALS[held.seat]}", "not_your_seat")
        return held
    private = context.arena.is_private
    found = recall(matches, _newest_seat(context, animal) if private else _TABLE)
    if found is None or seat >= len(found.match.seats):
        raise Refusal(f"you do not hold the {animal} seat; take one with GET /apis", "no_seat")
    needs_uuid = found.match.seats[seat].ticket != seating.ticket(context, "")
    if needs_uuid and (uuid or not private):
        raise Refusal(f"the {animal} seat was taken with another uuid", "not_your_seat")
    return Seated(found.match, seat)


def _newest_seat(context: Context, animal: Animal) -> str:
    return f"{animal}/{context.player.id}"


def _tell(matches: MatchRepository, match: Match, seat: int, refusal: Refusal) -> Refusal:
    matches.save(match.with_seat(seat, told=True))
    matches.tx.keep()
    return refusal


def _over(match: Match, seat: int) -> Refusal:
    if match.winner is None:
        winner = {"winner": ANIMALS[1 - seat]} if match.reason == "bad_placement" else {}
        message = "this seat was given up before an opponent came; take another with GET /apis"
        return Refusal(message, "seat_lapsed", extra=winner)
    outcome = {"result": "win" if match.winner == seat else "lose", "winner": ANIMALS[match.winner]}
    return Refusal("the match is over; take a new seat with GET /apis", "game_over", extra=outcome)
