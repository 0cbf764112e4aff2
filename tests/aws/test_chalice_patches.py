import chalice.app
import pytest

from infra.aws import chalice_patches
from infra.aws.stage import Problem
from tests.support.server import ROOT


def test_the_patches_are_written_for_the_pinned_chalice():
    assert f'"chalice=={chalice_patches.WRITTEN_FOR}"' in (ROOT / "pyproject.toml").read_text()


def test_another_version_of_chalice_is_not_patched(monkeypatch):
    monkeypatch.setattr(chalice.app, "__version__", "9.0.0")
    with pytest.raises(Problem, match=r"but 9\.0\.0 is installed"):
        chalice_patches.apply()
