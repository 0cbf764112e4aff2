"""HTTP requests as the events that API Gateway would send."""

import base64
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from chalicelib.http.body import split_form

Event = dict[str, Any]

# Only a body of these types keeps its bytes. In any other, what is not UTF-8 becomes U+FFFD.
BINARY_TYPES = ["application/octet-stream"]


class Resource(NamedTuple):
    template: str
    path_values: dict[str, str]


@dataclass
class _Node:
    template: str | None = None
    literals: dict[str, "_Node"] = field(default_factory=dict)
    variable: tuple[str, "_Node"] | None = None


class Router:
    """API Gateway's resource tree: a literal segment beats a variable, and none is decoded."""

    def __init__(self, templates: Iterable[str]) -> None:
        self._root = _Node()
        for template in templates:
            node = self._root
            for segment in filter(None, template.split("/")):
                if segment.startswith("{"):
                    node.variable = node.variable or (segment[1:-1], _Node())
                    node = node.variable[1]
                else:
                    node = node.literals.setdefault(segment, _Node())
            node.template = template

    def find(self, raw_path: str) -> Resource | None:
        node, values = self._root, {}
        for segment in filter(None, raw_path.split("/")):
            if segment in node.literals:
                node = node.literals[segment]
            elif node.variable:
                name, node = node.variable
                values[name] = segment
            else:
                return None
        return Resource(node.template, values) if node.template else None


def query_values(raw_query: str) -> dict[str, list[str]] | None:
    values: dict[str, list[str]] = {}
    for name, value in split_form(raw_query.replace(";", "&")):  # API Gateway splits on both.
        values.setdefault(name, []).append(value)
    return values or None


def rest_event(
    method: str,
    raw_path: str,
    raw_query: str,
    headers: dict[str, str],
    body: bytes,
    resource: Resource,
    stage: str | None,
) -> Event:
    """`raw_path` is without the stage."""
    is_base64 = _media_type(headers) in BINARY_TYPES
    text = base64.b64encode(body).decode() if is_base64 else body.decode(errors="replace")
    return {
        "resource": resource.template,
        "path": raw_path,
        "httpMethod": method,
        "headers": headers,
        "multiValueQueryStringParameters": query_values(raw_query) if raw_query else None,
        "pathParameters": resource.path_values or None,
        "stageVariables": None,
        "body": text or None,
        "isBase64Encoded": is_base64,
        "requestContext": {
            "resourcePath": resource.template,
            "httpMethod": method,
            "path": f"/{stage}{raw_path}" if stage else raw_path,
            "stage": stage,
        },
    }


def _media_type(headers: dict[str, str]) -> str:
    given = (value for name, value in headers.items() if name.lower() == "content-type")
    return next(given, "").partition(";")[0].strip().lower()


def socket_event(connection_id: str, **fields: object) -> Event:
    context = {"connectionId": connection_id, "apiId": "local", "stage": "local"}
    return {**fields, "requestContext": {**context, "domainName": "localhost"}}
