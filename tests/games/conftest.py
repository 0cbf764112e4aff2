import pytest


@pytest.fixture
def ada(api):
    return api.login("Ada")


@pytest.fixture
def bob(api):
    return api.login("Bob")
