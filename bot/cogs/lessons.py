from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from discord import app_commands

from bot.cogs.base import HallCog, PressHandler, served, suggest_games
from bot.cogs.desk import Request
from bot.table import Table
from bot.ui.ids import Action, Press, UnknownButton
from bot.ui.screen import Screen
from bot.ui.screens.lessons.exercises import Sitting, exercise_screen
from bot.ui.screens.lessons.rules import NO_HAND, games_screen, rules_screen
from bot.ui.screens.playing.browsing import Browsing
from games.core.errors import Refusal
from games.core.language import N_
from games.registry import find_game


class LessonsCog(HallCog, name="Teaching"):
    def presses(self) -> Mapping[Action, PressHandler]:
        return {
            Action.RULES: self.how_to_play,
            Action.RULES_PAGE: self.turn_page,
            Action.LEARN: self.learn,
            Action.LESSON: self.practise,
            Action.LESSON_PAGE: self.practise,
        }

    @app_commands.command(description=N_("Learn a game in a minute"))
    @app_commands.describe(game=N_("Which game"))
    @app_commands.autocomplete(game=suggest_games)
    @served
    async def rules(self, request: Request, game: str | None = None) -> None:
        await request.reply.private(rules_screen(find_game(game), 0) if game else games_screen())

    async def how_to_play(self, request: Request, press: Press) -> None:
        await request.reply.private(_rules_at(await self._table(request, press), press, 0))

    async def turn_page(self, request: Request, press: Press) -> None:
        """After the game and the page, the id of a hand's button says where its owner was in their move."""
        table, page, way_back = await self._table(request, press), press.number(1), press.arguments[2:]
        if table is None or NO_HAND in way_back:
            await request.reply.replace(_rules_at(table, press, page))
            return
        browsing = Browsing.read(press._replace(arguments=way_back)) if way_back else Browsing()
        seat = table.seat_of(request.person.user_id)
        if seat is None or not table.playthrough or way_back[:1] != (str(table.decision(seat)),):
            browsing = Browsing(details=browsing.details)
        await self.hands.show(
            request.reply, table.id, request.person, replace(browsing, reading=page), in_place=True
        )

    async def learn(self, request: Request, press: Press) -> None:
        """With no game in its id, it asks which."""
        if press.arguments:
            await request.reply.private(await self._exercise(request, f"{press.text(0)}.0", Browsing()))
        else:
            await request.reply.private(games_screen())

    async def practise(self, request: Request, press: Press) -> None:
        browsing = Browsing.read(press, paged=press.action is Action.LESSON_PAGE)
        await request.reply.replace(await self._exercise(request, press.text(0), browsing))

    async def _exercise(self, request: Request, key: str, browsing: Browsing) -> Screen:
        game, _dot, number = key.rpartition(".")
        box, user, started = find_game(game), request.interaction.user, None
        if number not in map(str, range(len(box.lesson))):
            raise UnknownButton
        # A lesson works in a DM too.
        with suppress(Refusal):
            started = await self.sessions.finder.yet_to_play_at(request.person)
        full = (await self.sessions.people.preferences(user.id)).full_text
        return exercise_screen(Sitting(box, int(number), user.display_name, started), browsing, full=full)

    async def _table(self, request: Request, press: Press) -> Table | None:
        """The usual rules can be read even when the table cannot."""
        with suppress(Refusal):
            return (
                await self.sessions.tables.get(press.table_id, request.person.server_id)
                if press.table_id
                else None
            )
        return None


def _rules_at(table: Table | None, press: Press, page: int) -> Screen:
    box = find_game(press.text(0))
    if table is None or table.box.id != box.id:
        return rules_screen(box, page)
    return rules_screen(table.box, page, table.id, [NO_HAND], table.options)
