import chalice.app
import pytest

from app import app
from infra.aws import chalice_patches
from infra.aws.stage import Problem
from tests.support.server import ROOT


def test_the_patches_are_written_for_the_pinned_chalice():
    assert f'"chalice=={chalice_patches.WRITTEN_FOR}"' in (ROOT / "pyproject.toml").read_text()


def test_another_version_of_chalice_is_not_patched(monkeypatch):
    monkeypatch.setattr(chalice.app, "__version__", "9.0.0")
    with pytest.raises(Problem, match=r"but 9\.0\.0 is installed"):
        chalice_patches.apply()


def test_the_catch_all_route_has_no_variable_beside_it():
    """API Gateway allows one variable under a path, and the root's is `{proxy+}`."""
    assert [template for template in app.routes if template.startswith("/{")] == []
