"""The commit loop when the store throttles, or its reply never arrives."""

from itertools import count

import pytest
from botocore.exceptions import ReadTimeoutError
from pynamodb.exceptions import CancellationReason, PutError, TransactWriteError, VerboseClientError

from chalicelib.store.database import Database, RetryPolicy
from chalicelib.store.dynamo import _translate
from chalicelib.store.port import FOREVER, Busy, Conflict, NoReply, StoreError
from chalicelib.store.transaction import RECENT_WRITES
from tests.store.test_contract import COUNTS, Count
from tests.support.doubles import CountingStore, on_both_stores

NO_WAITING = RetryPolicy(sleep=lambda _: None, timer=lambda: 0.0)


def increment(tx):
    tx.put(COUNTS.slot(), Count((tx.get(COUNTS.slot()) or Count(0)).n + 1), FOREVER)


class FirstReplyLost(CountingStore):
    def __init__(self, store, lands, rival_writes):
        super().__init__(store)
        self.plan = (lands, rival_writes)

    def commit(self, writes):
        if self.plan is None:
            return super().commit(writes)
        (lands, rival_writes), self.plan = self.plan, None
        if lands:
            super().commit(writes)
        for _ in range(rival_writes):
            Database(self.store).transact(increment)
        raise NoReply("lost")


@on_both_stores
@pytest.mark.parametrize("earlier", [0, 3])
@pytest.mark.parametrize("rivals", [0, 1, RECENT_WRITES - 1])
@pytest.mark.parametrize("lands", [True, False])
def test_a_move_whose_reply_is_lost_applies_exactly_once(store, db, lands, rivals, earlier):
    for _ in range(earlier):
        db.transact(increment)
    Database(FirstReplyLost(store, lands, rivals), policy=NO_WAITING).transact(increment)
    assert db.get(COUNTS.slot()).n == earlier + rivals + 1


def test_when_it_is_too_late_to_tell_the_move_is_not_repeated(store, db):
    with pytest.raises(NoReply):
        Database(FirstReplyLost(store, True, RECENT_WRITES), policy=NO_WAITING).transact(increment)
    assert db.get(COUNTS.slot()).n == RECENT_WRITES + 1


def test_a_time_out_inside_botocore_is_not_retried_behind_our_back(store, db):
    events = store.model._get_connection().connection.client.meta.events
    lost = []

    def lose_once(**_):
        if not lost:
            lost.append(True)
            raise ReadTimeoutError(endpoint_url="")

    events.register("after-call.dynamodb.PutItem", lose_once)
    try:
        db.transact(increment)
    finally:
        events.unregister("after-call.dynamodb.PutItem", lose_once)
    assert lost
    assert db.get(COUNTS.slot()) == Count(1)


@pytest.mark.parametrize("error", [Busy, Conflict, NoReply, StoreError])
def test_a_store_that_keeps_failing_gives_503(api, runtime, calls, monkeypatch, error):
    def fail(_writes):
        raise error("down")

    monkeypatch.setattr(calls, "commit", fail)
    runtime.db = Database(calls, policy=RetryPolicy(sleep=lambda _: None, timer=count().__next__))
    for response in (
        api.post("/minesweeper/users/ada/games", rows=2, columns=2, mines=1),
        api.get("/apis"),
    ):
        assert response.refusal == (503, "unavailable")
        assert response.headers["retry-after"] == "1"
        assert "refetch" in response.json["message"]


@pytest.mark.parametrize(
    ("code", "reasons", "expected"),
    [
        ("ConditionalCheckFailedException", [], Conflict),
        ("ThrottlingException", [], Busy),
        ("TransactionConflictException", [], Busy),
        ("InternalServerError", [], NoReply),
        ("AccessDeniedException", [], StoreError),
        ("TransactionCanceledException", [None, "TransactionConflict"], Busy),
        ("TransactionCanceledException", ["ThrottlingError", "ConditionalCheckFailed"], Conflict),
        ("TransactionCanceledException", ["ValidationError"], StoreError),
    ],
)
def test_dynamodb_errors_are_told_apart(code, reasons, expected):
    cause = VerboseClientError(
        {"Error": {"Code": code}},
        "Write",
        cancellation_reasons=[reason and CancellationReason(code=reason) for reason in reasons],
    )
    assert type(_translate((TransactWriteError if reasons else PutError)("", cause))) is expected
