import pytest

from tests.support.arenas import Hosted


@pytest.fixture
def arena(api):
    return Hosted(api)


@pytest.fixture
def players(arena):
    return arena.enrol("Ada", "Bob", "Cy", "Di")
