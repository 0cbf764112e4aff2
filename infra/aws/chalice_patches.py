"""Every change that Parlour makes to Chalice's private parts. They affect only deployment."""

import compileall
from functools import partial
from py_compile import PycInvalidationMode

import chalice.app
from chalice.awsclient import TypedAWSClient
from chalice.deploy.packager import LambdaDeploymentPackager as Packager
from chalice.deploy.swagger import SwaggerGenerator

from infra.aws.gateway_errors import GATEWAY_ERRORS
from infra.aws.stage import Problem

# Before raising this, see which patches are still needed, and run `make test-deploy`.
WRITTEN_FOR = "1.34.0"


def apply() -> None:
    """Private parts can change in any release, and a patch would then do nothing in silence."""
    if chalice.app.__version__ != WRITTEN_FOR:
        raise Problem(
            f"Parlour deploys with Chalice {WRITTEN_FOR}, but {chalice.app.__version__} is "
            f"installed.\nRun: pip install chalice=={WRITTEN_FOR}"
        )
    _add_gateway_errors()
    _wait_for_stream_permissions()
    _ship_bytecode()


def _add_gateway_errors() -> None:
    """Every deploy replaces the whole REST API, so our error replies must be in its definition.

    This can go when Chalice's configuration can set gateway responses.
    """
    SwaggerGenerator._BASE_TEMPLATE["x-amazon-apigateway-gateway-responses"] = GATEWAY_ERRORS


def _wait_for_stream_permissions() -> None:
    """Chalice retries while a new role spreads through IAM, but not on the error a stream gives.

    This can go when Chalice itself retries on "Cannot access stream".
    """
    known = TypedAWSClient._is_iam_role_related_error
    TypedAWSClient._is_iam_role_related_error = (  # type: ignore[method-assign]
        lambda self, error: known(self, error) or "Cannot access stream" in str(error)
    )


def _ship_bytecode() -> None:
    """Lambda cannot cache bytecode, so without this half of a cold start goes on compiling.

    This can go when Chalice can put compiled files in the zip.
    """
    # Ordinary bytecode is checked against file dates, which the zip does not keep.
    compile_all = partial(
        compileall.compile_dir,
        force=True,
        quiet=1,
        invalidation_mode=PycInvalidationMode.CHECKED_HASH,
    )
    build = Packager._build_python_dependencies

    def build_and_compile(
        self: Packager, python: str, requirements: str, site_packages_dir: str
    ) -> None:
        build(self, python, requirements, site_packages_dir)
        compile_all(site_packages_dir, stripdir=site_packages_dir)

    compile_all("chalicelib")
    Packager._build_python_dependencies = build_and_compile  # type: ignore[method-assign, assignment]
