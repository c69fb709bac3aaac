"""Checks requests against an OpenAPI description, such as the one in discord/discord-api-spec."""

import re

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from tests.process.shapes import BadRequest

# The values of these fields decide what the rest of a request may be.
KINDS = ("type", "style", "flags")
MEDIA_CHANNEL = 16


class OpenApi:
    def __init__(self, description):
        self._components = description.get("components", {})
        self._passed = set()
        # A path that is spelled out, such as messages/@original, wins over one with a blank in its place.
        paths = sorted(description["paths"].items(), key=lambda entry: entry[0].count("{"))
        self._paths = [(re.compile(re.sub(r"{\w+}", "[^/]+", path)), methods) for path, methods in paths]

    def check_once(self, method, path, body):
        """Raises BadRequest. Validation is slow, so a shape that has passed on its route is let through."""
        route, operation = self._find(method, path)
        shape = (method, route, shape_of(body))
        if shape in self._passed:
            return
        if "requestBody" in operation:
            schema = operation["requestBody"]["content"]["application/json"]["schema"]
            validator = Draft202012Validator(schema | {"components": self._components})
            if error := best_match(validator.iter_errors(without_known_gaps(body))):
                raise BadRequest(
                    f"{method} {path} breaks the OpenAPI file at {error.json_path}: {error.message}"
                )
        elif body is not None:
            raise BadRequest(f"{method} {path} takes no body in the OpenAPI file")
        self._passed.add(shape)

    def _find(self, method, path):
        for route, methods in self._paths:
            if route.fullmatch(path) and method.lower() in methods:
                return route, methods[method.lower()]
        raise BadRequest(f"{method} {path} is no route in the OpenAPI file")


def shape_of(value):
    """Fields, kinds and types. Texts and the lengths of lists are left to `check_request`, which sees all."""
    if isinstance(value, dict):
        return frozenset((name, part if name in KINDS else shape_of(part)) for name, part in value.items())
    if isinstance(value, list):
        return list, frozenset(map(shape_of, value))
    return type(value)


def without_known_gaps(value):
    """Discord documents two things that its OpenAPI file lacks: these ids as numbers, and media channels."""
    if isinstance(value, list):
        return [without_known_gaps(part) for part in value]
    if not isinstance(value, dict):
        return value
    mended = {name: without_known_gaps(part) for name, part in value.items()}
    for attachment in mended.get("attachments") or ():
        attachment["id"] = str(attachment["id"])
    mentions = mended.get("allowed_mentions") or {}
    for kind in mentions.keys() & {"users", "roles"}:
        mentions[kind] = [str(mentioned) for mentioned in mentions[kind]]
    if kinds := mended.get("channel_types"):
        mended["channel_types"] = [kind for kind in kinds if kind != MEDIA_CHANNEL]
    return mended
