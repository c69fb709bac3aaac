"""Gives Discord the descriptions of commands, options and choices in each language. Names stay English."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Where

from bot.languages import find_language
from games.core.language import _, speaking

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
