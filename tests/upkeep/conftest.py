import pytest

from tests.support.full_arena import FullArena


@pytest.fixture
def arena(api, clock, live):
    return FullArena(api, clock, live)
