"""The answers to the input that `benchmarks.limits` times."""

import pytest

from testkit.bad_input import PUZZLE, past_the_limits, worst_cases
from tests.support.arenas import Hosted

pytestmark = pytest.mark.parametrize("store", ["sqlite"], indirect=True)


@pytest.mark.parametrize("probe", [*past_the_limits(), *worst_cases()], ids=lambda p: p.what)
def test_extreme_input_is_read_or_refused_with_its_limit(api, probe):
    host = Hosted(api).host
    host.post("/rooms", name="attic").ok(201)
    host.post("/rooms/attic/games", puzzle=PUZZLE).ok(201)
    reply = host.call(*probe.line.split(), body=probe.body)
    assert reply.status == probe.status
    assert probe.said in reply.text
