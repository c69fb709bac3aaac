"""Tells Discord the commands, with their descriptions in each language. Names stay English."""

import hashlib
import json
import logging
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Where

from bot.languages import find_language
from bot.sessions.manager import Sessions
from games.core.language import _, speaking

log = logging.getLogger(__name__)

TRANSLATED = frozenset(
    {Where.command_description, Where.group_description, Where.parameter_description, Where.choice_name}
)


class CommandTranslator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location not in TRANSLATED:
            return None
        with speaking(find_language(locale.value)):
            translated = _(string.message)
        return None if translated == string.message else translated


async def register_commands(tree: app_commands.CommandTree[Any], sessions: Sessions) -> dict[str, int]:
    """Discord limits how often commands may be registered, so it is done only when they have changed.

    Gives the id under which each command or subcommand can be mentioned, by its whole name.
    """
    translator = CommandTranslator()
    await tree.set_translator(translator)
    definitions: list[object] = [tree.client.application_id]
    for command in tree.get_commands():
        definitions.append(await command.get_translated_payload(tree, translator))
    digest = hashlib.sha256(json.dumps(definitions, sort_keys=True).encode()).hexdigest()
    ids: dict[str, int] = json.loads(str(await sessions.recall("command ids") or "{}"))
    if not ids or await sessions.recall("commands") != digest:
        try:
            ids = {command.name: command.id for command in await tree.sync()}
        except discord.RateLimited:
            log.warning("Discord will not register the slash commands just now. The next start tries again")
        else:
            await sessions.remember("command ids", json.dumps(ids))
            await sessions.remember("commands", digest)
            log.info("Registered the slash commands")
    names = (each.qualified_name for each in tree.walk_commands() if isinstance(each, app_commands.Command))
    return {name: ids[name.split()[0]] for name in names if name.split()[0] in ids}
