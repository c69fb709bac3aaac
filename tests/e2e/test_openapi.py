"""The check against the OpenAPI file can fail."""

import pytest

from tests.e2e.openapi import OpenApi
from tests.process.shapes import BadRequest

POST = ("POST", "/channels/1/messages")
NOTE = {"type": "object", "properties": {"content": {"type": "string"}, "type": {"enum": [1]}}}
BODY = {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Note"}}}}
SMALL = {
    "paths": {"/channels/{channel_id}/messages": {"post": {"requestBody": BODY}, "get": {}}},
    "components": {"schemas": {"Note": NOTE}},
}


@pytest.mark.parametrize(
    ("call", "saying"),
    [
        ((*POST, {"content": 7, "type": 1}), "content: 7 is not of type 'string'"),
        ((*POST, {"content": "Hello", "type": 2}), "type: 2 is not one of"),
        (("PUT", "/channels/1/messages", None), "no route"),
        (("POST", "/channels/1/2/messages", {}), "no route"),
        (("GET", "/channels/1/messages", {}), "takes no body"),
    ],
)
def test_a_good_request_excuses_no_other_shape_and_a_bad_one_fails_each_time(call, saying):
    description = OpenApi(SMALL)
    description.check_once(*POST, {"content": "Hello", "type": 1})
    for _ in range(2):
        with pytest.raises(BadRequest, match=saying):
            description.check_once(*call)


def with_button(**changes):
    button = {"type": 2, "style": 1, "custom_id": "a", "label": "Play"} | changes
    return {
        "flags": 1 << 15,
        "components": [{"type": 17, "components": [{"type": 1, "components": [button]}]}],
        "attachments": [{"id": 0, "filename": "table.png"}],
        "allowed_mentions": {"parse": [], "users": [7]},
    }


@pytest.mark.parametrize("fault", [{"style": 9}, {"label": 7}, {"type": 10}, {"emoji": {"name": ["x"]}}])
@pytest.mark.parametrize(
    ("method", "path", "wrapped"),
    [
        (*POST, lambda message: message),
        ("PATCH", "/webhooks/1/token/messages/@original", lambda message: message),
        ("POST", "/interactions/1/token/callback", lambda message: {"type": 4, "data": message}),
    ],
)
def test_discords_own_file_finds_a_fault_deep_in_a_message(openapi, method, path, wrapped, fault):
    if openapi is None:
        pytest.skip("DISCORD_OPENAPI is not set")
    openapi.check_once(method, path, wrapped(with_button()))
    with pytest.raises(BadRequest, match="breaks the OpenAPI file"):
        openapi.check_once(method, path, wrapped(with_button(**fault)))
