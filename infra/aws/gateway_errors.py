"""API Gateway's own errors, in Parlour's shape and with CORS headers."""

from typing import Any

from chalicelib.errors import no_such_route
from chalicelib.http.replies import Error, to_json

_HEADERS = {"Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "Retry-After"}
_RETRY = {"Retry-After": "1"}


def _response(error: Error | None, headers: dict[str, str]) -> dict[str, Any]:
    response: dict[str, Any] = {
        "responseParameters": {f"gatewayresponse.header.{k}": f"'{v}'" for k, v in headers.items()}
    }
    if error:
        response["statusCode"] = str(error.status)
        response["responseTemplates"] = {"application/json": to_json(error)}
    return response


_NO_SUCH_ROUTE = Error(no_such_route().message, "not_found", 404)

GATEWAY_ERRORS = {
    "DEFAULT_4XX": _response(None, _HEADERS),
    "DEFAULT_5XX": _response(
        Error("the service is busy. A move may have been applied: refetch", "unavailable", 503),
        _HEADERS | _RETRY,
    ),
    "THROTTLED": _response(
        Error("too many requests, or the service is paused; wait and retry", "throttled", 429),
        _HEADERS | _RETRY,
    ),
    # This is API Gateway's name for an unknown route or method.
    "MISSING_AUTHENTICATION_TOKEN": _response(_NO_SUCH_ROUTE, _HEADERS),
    # Only `UNKNOWN_ROUTE` gives this, for a body that is not JSON. Real routes take any type.
    "UNSUPPORTED_MEDIA_TYPE": _response(_NO_SUCH_ROUTE, _HEADERS),
}

_CORS = {f"method.response.header.{name}": f"'{value}'" for name, value in _HEADERS.items()}

# Where no method matches, API Gateway takes a Bearer key for a bad AWS signature and answers 403.
# This method matches whatever no other does, and answers 404 without calling a function.
UNKNOWN_ROUTE = {
    "responses": {
        "404": {
            "description": "There is no such route.",
            "headers": {name: {"type": "string"} for name in _HEADERS},
        }
    },
    "x-amazon-apigateway-integration": {
        "type": "mock",
        "passthroughBehavior": "never",
        "requestTemplates": {"application/json": '{"statusCode": 404}'},
        "responses": {
            "default": {
                "statusCode": "404",
                "responseParameters": _CORS,
                "responseTemplates": {"application/json": to_json(_NO_SUCH_ROUTE)},
            }
        },
    },
}
