"""Slash commands, after developers/interactions/application-commands.mdx in discord/discord-api-docs."""

import re

from discord import Locale

from tests.process.shapes import (
    array,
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

SUBCOMMAND, GROUP, STRING, INTEGER, BOOLEAN, USER, CHANNEL, ROLE, MENTIONABLE, NUMBER, ATTACHMENT = range(
    1, 12
)


def name(value, where):
    """Application Command Naming"""
    text(1, 32)(value, where)
    require(re.fullmatch(r"[-'\w]+", value) and value == value.lower(), where, "must be one lower-case word")


# Localization. Names of commands and options stay in English, so they have no translations.
_translations = record({}, {locale.value: text(1, 100) for locale in Locale})
_translated = {"name_localizations": one_of({}), "description_localizations": _translations}


def choices(value):
    """Application Command Option Choice Structure"""
    return array(record({"name": text(1, 100), "value": value}, {"name_localizations": _translations}), 0, 25)


def _options_agree(parent, where):
    """Application Command Option Structure, and Subcommands and Subcommand Groups"""
    options = parent.get("options", [])
    distinct((option["name"] for option in options), where, "name")
    needed = [option.get("required", False) for option in options]
    require(needed == sorted(needed, reverse=True), where, "required options must come first")
    nested = {option["type"] in (SUBCOMMAND, GROUP) for option in options}
    require(len(nested) <= 1, where, "mixes subcommands with values")


def _suggests_or_lists(option, where):
    both = option.get("autocomplete") and option.get("choices")
    require(not both, where, "cannot have both autocomplete and choices")


# Application Command Option Structure
_named = {"type": integer(1, 11), "name": name, "description": text(1, 100)}
_whole = integer(1 - 2**53, 2**53 - 1)


def _value(**optional):
    return record(_named, {"required": boolean} | _translated | optional, _suggests_or_lists)


def _parent(children):
    return record(_named, {"options": array(by_type(children), 0, 25)} | _translated, _options_agree)


_values = {kind: _value() for kind in (BOOLEAN, USER, ROLE, MENTIONABLE, ATTACHMENT)} | {
    STRING: _value(
        choices=choices(text(0, 100)),
        autocomplete=boolean,
        min_length=integer(0, 6000),
        max_length=integer(1, 6000),
    ),
    INTEGER: _value(choices=choices(_whole), autocomplete=boolean, min_value=_whole, max_value=_whole),
    NUMBER: _value(choices=choices(number), autocomplete=boolean, min_value=number, max_value=number),
    CHANNEL: _value(channel_types=array(integer(0, 16), 0, 17)),
}
_subcommands = {SUBCOMMAND: _parent(_values)}

# Application Command Structure. The page gives the permissions as a string, and specs/openapi.json in
# discord/discord-api-spec as an integer, so either will do.
_command = record(
    {"name": name, "description": text(1, 100)},
    {
        "type": one_of(1),
        "options": array(by_type(_values | _subcommands | {GROUP: _parent(_subcommands)}), 0, 25),
        "default_member_permissions": nullable(snowflake),
        "dm_permission": boolean,
        "nsfw": boolean,
        "integration_types": array(one_of(0, 1), 1, 2),
        "contexts": nullable(array(one_of(0, 1, 2), 1, 3)),
    }
    | _translated,
    _options_agree,
)


def commands(value, where):
    """Registering a Command"""
    array(_command, 0, 100)(value, where)
    distinct((command["name"] for command in value), where, "name")
