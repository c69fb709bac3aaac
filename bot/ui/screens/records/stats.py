from collections.abc import Iterator

from bot.art.chart import chart_of
from bot.sessions.answers import HeadToHead
from bot.sessions.daily.boards import Streak
from bot.sessions.records.ratings import FIRST_RATING
from bot.sessions.records.records import Stats
from bot.sessions.records.stats import GameStats
from bot.ui.ids import NO_TABLE, Action, press_id
from bot.ui.names import visible_name
from bot.ui.screen import Image, Item, Menu, Screen, dotted, lines, small
from bot.ui.screens.daily import streak_line
from bot.ui.screens.playing import result
from games.core.language import _, ngettext
from games.core.words import numeral
from games.registry import GAMES, find_game


def stats_screen(
    user_id: int, name: str, stats: Stats, charted: str = "", streak: Streak | None = None
) -> Screen:
    """The picture is of one game: `charted`, or else the one with the most rated tables."""
    heading = lines(f"### 📈 {visible_name(name)}", streak_line(streak) if streak else "")
    if not stats.games:
        if streak and streak.best:
            return Screen(lines(heading, _("No other games in this server yet. `/play` starts one.")))
        return Screen(lines(heading, _("No finished games in this server yet. `/play` starts one.")))
    rated = [game for game in GAMES if game in stats.games and stats.games[game].ratings]
    if charted not in rated:
        charted = max(rated, key=lambda game: len(stats.games[game].ratings), default="")
    items = tuple(
        Item(_("Rating in {game}", game=GAMES[game].name), game, chosen=game == charted) for game in rated
    )
    return Screen(
        lines(heading, _titles(stats.titles), _head_to_head(stats.head_to_head)),
        *(_game(game, stats) for game in GAMES if game in stats.games),
        _chart(charted, stats.games[charted]) if charted else None,
        Menu(press_id(Action.STATS, NO_TABLE, user_id), items) if len(items) > 1 else None,
    )


def _titles(titles: int) -> str:
    return "🏆 " + ngettext("Champion of {n} event", "Champion of {n} events", titles) if titles else ""


def _head_to_head(record: HeadToHead | None) -> str:
    if record is None:
        return ""
    if not any(record):
        return _("You have not played each other yet.")
    return lines(
        _("**You against them, all time**"),
        _("Ahead {ahead}, level {level}, behind {behind}", **record._asdict()),
    )


def _game(game: str, stats: Stats) -> str:
    box, career = find_game(game), stats.games[game]
    rows = [f"{box.emoji} **{box.name}**"]
    if (season := stats.this_season.get(game)) and season.rating is not None:
        rating = result.rating(season.rating, season.provisional)
        rows.append(_("Season {number}: rating {rating}", number=stats.season, rating=rating))
    if ever := stats.all_time.get(game):
        rows.append(
            dotted(
                ngettext(
                    "All time: {n} win in {games}",
                    "All time: {n} wins in {games}",
                    ever.wins,
                    games=ever.games,
                ),
                _("beat {beaten} of {rivals}", beaten=ever.beaten, rivals=ever.rivals),
            )
        )
    else:
        rows.append(_("All time: no rated games"))
    return lines(rows, small(dotted(*_bests(career)), _other_tables(career)))


def _bests(career: GameStats) -> Iterator[str]:
    if career.best_score is not None:
        yield _("Best score {score}", score=numeral(career.best_score))
    if career.best_streak:
        yield _("Streak {streak} (best {best})", streak=career.streak, best=career.best_streak)


def _other_tables(career: GameStats) -> Iterator[str]:
    if career.draws:
        yield ngettext("{n} shared first", "{n} shared firsts", career.draws)
    if career.computer_games:
        yield ngettext(
            "{n} win in {games} against computers",
            "{n} wins in {games} against computers",
            career.computer_wins,
            games=career.computer_games,
        )
    if career.unrated:
        yield ngettext("{n} unrated game", "{n} unrated games", career.unrated)


def _chart(game: str, career: GameStats) -> Image:
    name, ratings = find_game(game).name, career.ratings
    alt = ngettext(
        "Rating in {game} over {n} game: at best {best}, and last {last}, in season {season}.",
        "Rating in {game} over {n} games: at best {best}, and last {last}, in season {season}.",
        len(ratings),
        game=name,
        best=max(ratings),
        last=ratings[-1],
        season=career.seasons[-1],
    )
    return Image(chart_of(name, [FIRST_RATING, *ratings], career.seasons), alt)
