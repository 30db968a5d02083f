"""Holds replies against openapi.yaml."""

from typing import Any

import jsonschema
import yaml

from support.service import ROOT, Response

DOCUMENT: dict[str, Any] = yaml.safe_load((ROOT / "openapi.yaml").read_text())


def resolve(node: Any) -> Any:
    """What a node refers to, or the node itself."""
    if "$ref" not in node:
        return node
    target = DOCUMENT
    for key in node["$ref"].split("/")[1:]:
        target = target[key]
    return resolve(target)


def validate(value: Any, schema: dict[str, Any]) -> None:
    rooted = {**schema, "components": DOCUMENT["components"]}
    jsonschema.Draft202012Validator(rooted).validate(value)


def conforms(method: str, path: str, response: Response) -> None:
    """Raises unless the operation declares this status, its headers, media type and shape."""
    operation = DOCUMENT["paths"][path.split("?")[0]][method.lower()]
    declared = resolve(operation["responses"][str(response.status)])
    for name, header in declared.get("headers", {}).items():
        if resolve(header).get("required") and name not in response.headers:
            raise AssertionError(f"no {name} header")
    media_type = response.headers.get_content_type()
    schema = declared["content"][media_type].get("schema")
    if media_type.endswith("json"):
        validate(response.json(), schema)
