"""Checks a request against Discord's documentation, as a second opinion beside the simulators.

Comments name pages under developers/ in discord/discord-api-docs. A field or route that is not described
here is refused, even if Discord has it: Cardhall sends only Components V2, and plain pings.
"""

import re

from tests.process import command_rules
from tests.process import component_rules as parts
from tests.process.shapes import (
    BadRequest,
    array,
    bits,
    boolean,
    by_type,
    distinct,
    integer,
    nullable,
    number,
    one_of,
    record,
    require,
    snowflake,
    text,
)

__all__ = ["BadRequest", "check_request"]

# resources/message.mdx, Message Flags
SUPPRESS_EMBEDS, EPHEMERAL, SILENT, COMPONENTS_V2 = 1 << 2, 1 << 6, 1 << 12, 1 << 15


def _kinds_are_parsed_or_listed(mentions, where):
    for kind in mentions.get("parse", []):
        require(not mentions.get(kind), where, f"cannot both parse and list {kind}")


# resources/message.mdx, Allowed Mentions Object
_mentions = record(
    {},
    {
        "parse": array(one_of("users", "roles", "everyone"), 0, 3),
        "users": array(snowflake, 0, 100),
        "roles": array(snowflake, 0, 100),
        "replied_user": boolean,
    },
    _kinds_are_parsed_or_listed,
)

# resources/message.mdx, Attachment Object; reference.mdx, Uploading Files
_attachment = record({"id": snowflake}, {"filename": text(1, 1024), "description": text(0, 1024)})


def _holds_together(body, where):
    """components/reference.mdx, the opening section: 40 in all, and a file shows only through a component."""
    every = list(parts.every_component(body["components"]))
    require(body["flags"] & COMPONENTS_V2, where, "needs the flag IS_COMPONENTS_V2")
    require(len(every) <= 40, where, f"has {len(every)} components, more than 40")
    # The documents limit each block; holding the sum to the same limit is the cautious reading.
    text(0, 4000)("".join(part.get("content", "") for part in every), f"{where}, all its text")
    attached = [attachment.get("filename") for attachment in body.get("attachments", [])]
    distinct(attached, where, "file name")
    shown = set(parts.files_shown(body["components"]))
    require(shown == set(attached), where, f"shows the files {sorted(shown)} but attaches {attached}")


def _message(flags, **optional):
    """resources/message.mdx, Edit Message: beside Components V2, content and embeds may only be emptied."""
    return record(
        {
            "components": array(parts.in_a_message, 1, 40),
            "flags": bits(flags | SUPPRESS_EMBEDS | COMPONENTS_V2),
        },
        {
            "content": one_of(None),
            "embeds": one_of([]),
            "allowed_mentions": _mentions,
            "attachments": array(_attachment, 0, 10),
            "tts": boolean,
        }
        | optional,
        parts.ids_are_distinct,
        _holds_together,
    )


# resources/message.mdx, Create Message
_new_message = _message(SILENT, nonce=text(1, 25), enforce_nonce=boolean)

# resources/message.mdx, Edit Message; resources/webhook.mdx, Edit Webhook Message.
# Neither has `tts`, but discord.py puts a false one in every edit.
_edit = _message(0, tts=one_of(False))


def _or_a_ping(laid_out, **optional):
    """resources/message.mdx, Create Message: without Components V2, content and up to five action rows."""
    ping = record(
        {"content": text(1, 2000), "allowed_mentions": _mentions},
        {"components": array(parts.row, 0, 5), "tts": one_of(False)} | optional,
        parts.ids_are_distinct,
    )

    def check(body, where):
        is_plain = isinstance(body, dict) and body.get("content") and not body.get("flags")
        (ping if is_plain else laid_out)(body, where)

    return check


# interactions/receiving-and-responding.mdx, Messages and Create Followup Message.
# resources/webhook.mdx, Execute Webhook, bars files beside Components V2, but the component reference
# depends on them, so they are allowed in a follow-up.
_reply = _message(SILENT | EPHEMERAL)


def _suggestion(value, where):
    (text(0, 100) if isinstance(value, str) else number)(value, where)


def _callback(data, *, needed=True):
    kind = {"type": integer(1, 12)}
    return record(kind | {"data": data}) if needed else record(kind, {"data": data})


# interactions/receiving-and-responding.mdx, Interaction Response Object, Autocomplete and Modal
_modal = record(
    {"custom_id": parts.custom_id, "title": text(1, 45), "components": array(parts.in_a_modal, 1, 5)},
    {},
    parts.ids_are_distinct,
)
_response = by_type(
    {
        4: _callback(_reply),
        5: _callback(record({}, {"flags": bits(EPHEMERAL)}), needed=False),
        6: _callback(record({}), needed=False),
        7: _callback(_reply),
        8: _callback(record({"choices": command_rules.choices(_suggestion)})),
        9: _callback(_modal),
    }
)

# resources/channel.mdx, Start Thread without Message.
# `invitable` is for private threads only, but discord.py sends it with every kind.
_thread = record(
    {"name": text(1, 100)},
    {
        "auto_archive_duration": one_of(60, 1440, 4320, 10080),
        "type": one_of(10, 11, 12),
        "invitable": boolean,
        "rate_limit_per_user": nullable(integer(0, 21600)),
    },
)

# resources/guild-scheduled-event.mdx: an external event has no channel, and needs a location and an end.
_entry_words = {
    "name": text(1, 100),
    "description": text(1, 1000),
    "entity_metadata": record({"location": text(1, 100)}),
}
_entry_times = {"scheduled_start_time": text(20, 32), "scheduled_end_time": text(20, 32)}
_no_channel = {"channel_id": one_of(None)}
_new_entry = record(
    _entry_words | _entry_times | {"entity_type": one_of(3), "privacy_level": one_of(2)}, _no_channel
)

_no_body = one_of(None)

_ROUTES = {
    r"POST /interactions/\d+/[^/]+/callback": _response,
    r"POST /webhooks/\d+/[^/]+": _reply,
    r"PATCH /webhooks/\d+/[^/]+/messages/(@original|\d+)": _edit,
    r"POST /channels/\d+/messages": _or_a_ping(_new_message, nonce=text(1, 25), enforce_nonce=boolean),
    r"PATCH /channels/\d+/messages/\d+": _or_a_ping(_edit),
    r"DELETE /channels/\d+/messages/\d+": _no_body,
    r"POST /channels/\d+/threads": _thread,
    r"(GET|DELETE) /channels/\d+": _no_body,
    r"GET /guilds/\d+/members/\d+": _no_body,
    r"GET /guilds/\d+/scheduled-events": _no_body,
    r"POST /guilds/\d+/scheduled-events": _new_entry,
    r"PATCH /guilds/\d+/scheduled-events/\d+": record(_entry_words, _entry_times | _no_channel),
    r"DELETE /guilds/\d+/scheduled-events/\d+": _no_body,
    r"PUT /applications/\d+/commands": command_rules.commands,
    r"GET /(users/@me|oauth2/applications/@me|gateway/bot)": _no_body,
}


def check_request(method, path, json):
    """Raises BadRequest, an AssertionError. `json` is the body, or the `payload_json` of an upload."""
    request = f"{method} {path}"
    for pattern, shape in _ROUTES.items():
        if re.fullmatch(pattern, request):
            shape(json, f"{request} body")
            return
    raise BadRequest(f"{request}: no such route is described")
