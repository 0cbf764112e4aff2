import pytest

from tests.promises import frames
from tests.promises.freeze import released

CELL = {"type": "cell", "index": 3, "marked": True}
BINGO = {"type": "bingo", "index": 0}
FRAME = {"status": "open", "args": ["Ada", "3"], "updates": [CELL, CELL, BINGO]}


def breaks_in(frame):
    return list(frames.breaks(frames.shapes({"f": [FRAME]}), frames.shapes({"f": [frame]})))


@pytest.mark.parametrize("store", ["sqlite"], indirect=True)
def test_no_released_frame_has_lost_a_field_or_changed_a_type(api, live, clock):
    assert list(frames.breaks(released("frames"), frames.record(api, live, clock))) == []


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"status": "opened"}, "f.status was 'open', and is now 'opened'"),
        ({"args": ["Ada"]}, "f.args.1 is gone"),
        ({"args": ["Ada", 3]}, "f.args.1 was str, and is now int"),
        ({"updates": [CELL]}, "f.updates[bingo] is gone"),
        ({"updates": [CELL, {"type": "bingo"}]}, "f.updates[bingo].index is gone"),
        ({"updates": [CELL, BINGO, {"type": "cell"}]}, "f.updates[cell].index is now optional"),
        (
            {"updates": [CELL, BINGO, CELL | {"marked": None}]},
            "f.updates[cell].marked was bool, and is now NoneType or bool",
        ),
    ],
)
def test_a_break_is_noticed(change, said):
    assert said in breaks_in(FRAME | change)


@pytest.mark.parametrize(
    "change",
    [{"more": True}, {"args": ["Bob", "4", "new"]}, {"updates": [CELL, BINGO, {"type": "new"}]}],
)
def test_an_addition_is_no_break(change):
    assert breaks_in(FRAME | change) == []
