"""What the OpenAPI document needs beyond what FastAPI derives."""

from functools import cache
from typing import Any

from fastapi import FastAPI
from pydantic import BaseModel

from pairbench.api.problems import MEDIA_TYPE, problem_response

DESCRIPTION = """\
Fair benchmarks of pairing-based cryptography.

Reads are public, unless the server makes them private. Writes take a token, such as the one that
`pairbench up` prints: enter it under *Authorize*.
Errors are RFC 9457 problem documents. A list is `{"items": [...], "next": ...}`: pass `next` as
`cursor` until it is null.
"""


def json_body(model: type[BaseModel], examples: dict[str, Any]) -> dict[str, Any]:
    """Describes a body that its route reads by hand, after checking the token and the size."""
    schema = model.model_json_schema(ref_template="#/components/schemas/{model}")
    named = {summary: {"value": value} for summary, value in examples.items()}
    content = {"application/json": {"schema": schema, "examples": named}}
    return {"requestBody": {"required": True, "content": content}}


def complete_openapi(app: FastAPI) -> None:
    derive = app.openapi

    @cache
    def openapi() -> dict[str, Any]:
        document = derive()
        for operation in (o for path in document["paths"].values() for o in path.values()):
            # FastAPI lists a model under the route's own media type too.
            problem = operation["responses"]["default"]
            problem["content"] = {MEDIA_TYPE: problem["content"][MEDIA_TYPE]}
            if "security" in operation:
                _describe_access(operation)
            for body in operation.get("requestBody", {}).get("content", {}).values():
                if "title" in body["schema"]:
                    body["schema"] = _move_to(document["components"]["schemas"], body["schema"])
        return document

    app.openapi = openapi  # type: ignore[method-assign]


def _describe_access(operation: dict[str, Any]) -> None:
    roles = {role for need in operation["security"] for role in need["HTTPBearer"]}
    refusals = {"401": "The token is absent, wrong or revoked", "429": "Past a limit"}
    if "admin" in roles:
        refusals["403"] = "The token is not an admin's"
        operation["security"] = [{"HTTPBearer": ["admin"]}]
    elif not roles:
        refusals["401"] += ", and reads are private"
        operation["security"] = [{"HTTPBearer": []}, {}]
    if "requestBody" in operation and "application/json" in operation["requestBody"]["content"]:
        refusals["413"] = "The body is past its limit"
    refusals["503"] = "The pool for heavy requests is full, or the database cannot be reached"
    operation["responses"] |= {code: problem_response(why) for code, why in refusals.items()}
    wait = {"description": "Seconds", "required": True, "schema": {"type": "integer"}}
    operation["responses"]["429"]["headers"] = {"Retry-After": wait}
    operation["responses"]["503"]["headers"] = {"Retry-After": wait | {"required": False}}


def _move_to(components: dict[str, Any], schema: dict[str, Any]) -> dict[str, str]:
    for name, definition in (schema.pop("$defs", {}) | {schema["title"]: schema}).items():
        components.setdefault(name, definition)
    return {"$ref": f"#/components/schemas/{schema['title']}"}
